package dev.ladder.internal.backend;

import dev.ladder.data.Operand;

/** BLAS's rotation routines over batches. All operands of a call have the same number of members. */
public interface RotationKernels {
    /** c has the real type of T, and s has that type or T. */
    <T> void rot(Operand<T> x, Operand<T> y, Operand<?> c, Operand<?> s);

    <T> void rotm(Operand<T> x, Operand<T> y, Operand<T> param);

    <T> void rotg(Operand<T> a, Operand<T> b, Operand<?> c, Operand<T> s);

    <T> void rotmg(Operand<T> d1, Operand<T> d2, Operand<T> x1, Operand<T> y1, Operand<T> param);
}
