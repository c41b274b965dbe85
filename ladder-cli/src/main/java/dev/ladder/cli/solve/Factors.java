package dev.ladder.cli.solve;

/** One method's factors of a matrix. Making and using them throws {@code BreakdownException}. */
interface Factors extends AutoCloseable {
    Method method();

    /** Names the structure that the method makes use of. */
    String structure();

    long entries();

    Columns solve(Columns b);

    /** Estimates the condition number in the 1-norm. */
    double condition();

    @Override
    void close();
}
