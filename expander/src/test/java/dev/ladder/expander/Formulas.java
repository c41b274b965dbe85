package dev.ladder.expander;

import dev.ladder.internal.memory.Memory;

/** A kernel that reaches the vocabulary's harder cases and the control flow that expansion must keep. */
public interface Formulas {
    void divide(Memory a, Memory b, Memory quotient, int length);

    void invert(Memory a, Memory inverse, int length);

    /** Takes that many steps of t(k + 2) = t(k + 1) + t(k) from a and b, and makes the real part non-positive. */
    void recur(Memory a, Memory b, Memory term, int length, int steps);

    /** Mixes constants that the expander folds with an argument that it cannot. */
    int mix(int unknown);

    /** Loads through a method of another file. */
    double first(Memory a, int index);
}
