package dev.ladder.internal.cpu.runtime;

/** A cursor over square blocks of reals, each of as many vectors as a vector has lanes. */
public final class Squares {
    public long start;
    /** From an even-numbered vector of a square to the one after. */
    public long odd;
    /** From a vector to the second after. */
    public long pair;
    /** From a square to the next. */
    public long next;

    /** Returns where a vector of the first square lies. */
    public long vector(int k) {
        return start + (k & 1) * odd + (k >> 1) * pair;
    }
}
