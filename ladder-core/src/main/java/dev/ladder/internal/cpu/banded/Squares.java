package dev.ladder.internal.cpu.banded;

/** A cursor over square blocks of reals, each of as many vectors as a vector has lanes. */
final class Squares {
    long start;
    /** From an even-numbered vector of a square to the one after. */
    long odd;
    /** From a vector to the second after. */
    long pair;
    /** From a square to the next. */
    long next;

    /** Returns where a vector of the first square lies. */
    long vector(int k) {
        return start + (k & 1) * odd + (k >> 1) * pair;
    }
}
