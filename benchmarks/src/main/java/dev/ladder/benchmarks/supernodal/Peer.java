package dev.ladder.benchmarks.supernodal;

/** A native solver that has analysed and factored one matrix, with its default options, on one thread. */
interface Peer extends AutoCloseable {
    String name();

    /** Factors the same values again, keeping the analysis. */
    void refactor();

    double[] solve(double[] rhs);

    /** Returns the entries of L + U, or of L for Cholesky. */
    long fill();

    @Override
    void close();
}
