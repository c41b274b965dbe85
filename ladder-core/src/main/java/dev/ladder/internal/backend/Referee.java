package dev.ladder.internal.backend;

import dev.ladder.data.Operand;

/**
 * Settles the banded and block matrices that a kernel cannot vouch for, and gives every failure verdict of a pivoted
 * call. It works in host memory, on any thread. A GPU has a twin of it, and asks only {@link #allowsSingular}.
 */
public interface Referee<T> {
    /** Returns whether a matrix that is singular to working precision is solved all the same. */
    boolean allowsSingular();

    /** Factors one matrix of the call by the stablest means. */
    Ruling<T> examine(int matrix);

    /** The verdict on a matrix, and its factors. Thread-safe. */
    interface Ruling<T> {
        /** Returns OK, NOT_FINITE, or a breakdown at a column that depends on others. */
        int code();

        /** Overwrites one column of a member of x with its solution, or else with NaN, and returns its code. */
        int solve(Operand<T> x, int member, int column);
    }
}
