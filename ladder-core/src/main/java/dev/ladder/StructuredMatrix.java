package dev.ladder;

import dev.ladder.data.Buffer;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;

/**
 * A banded or block matrix, or a batch of them. Its products take the layouts that its solves take. They check no
 * values, so an infinity or NaN spreads as in any sum. Later releases may add methods, so do not implement this interface.
 *
 * @param <T> the scalar type
 */
public interface StructuredMatrix<T extends Scalar> extends LinearSolver<T> {
    /** Returns A x in a new array of the same layout. */
    double[] multiply(double[] x);

    /** Returns A x in a new array of the same layout. */
    float[] multiply(float[] x);

    /** Returns A x in a new buffer of the matrix's context, with the same layout. */
    Buffer<T> multiply(Buffer<T> x);

    /**
     * Overwrites each column of each member of y with A times that of x, without waiting for a GPU. Each has a layout of
     * its own, and y must overlap neither x nor the matrix.
     */
    void multiply(Operand<T> x, Operand<T> y);
}
