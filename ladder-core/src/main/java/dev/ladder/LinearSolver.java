package dev.ladder;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Arguments;

/**
 * Solves A x = b, Aᵀ x = b or Aᴴ x = b for one matrix A, or for each of a batch. Banded and block matrices are solvers,
 * and so are the factors of every family. Later releases may add methods, so do not implement this interface.
 *
 * <p>An {@link Operand} x has {@link #order} rows, a column for each right-hand side, and a member for each matrix. If
 * there is one matrix, x may have any number of members, which share it. A bare array or buffer holds one right-hand
 * side for each matrix, in the {@link #vectorsLayout}. Arrays of {@code double} serve {@code Float64} and {@code
 * Complex128}, and arrays of {@code float} the other two types; they are copied to a GPU and back if need be.
 *
 * <p>A call with a {@link BatchStatus} reports on each matrix there. A call without one waits for its results, and
 * throws {@link BreakdownException} for the first matrix that fails. Either way the other matrices are solved, and a
 * right-hand side that is not solved becomes NaN (banded and block) or stays as it was (sparse). Misuse throws {@link
 * IllegalArgumentException}, or {@link IllegalStateException} for something closed, before anything is written. Any
 * number of threads may solve at once, each with an x and a status of its own.
 *
 * @param <T> the scalar type
 */
public interface LinearSolver<T extends Scalar> {
    /** Returns the number of rows of a matrix. */
    int order();

    /** Returns the number of matrices. */
    int count();

    /** Returns the scalar type. */
    ElementType<T> type();

    /** Returns how a bare array or buffer holds one right-hand side for each matrix. */
    Layout vectorsLayout();

    /** Returns the solution of A x = b in a new array. */
    default double[] solve(double[] b) {
        return solve(b, Transpose.NONE);
    }

    /** Returns the solution in a new array. */
    default double[] solve(double[] b, Transpose transpose) {
        double[] x = b.clone();
        solveInPlace(x, transpose);
        return x;
    }

    /** Returns the solution of A x = b in a new array. */
    default float[] solve(float[] b) {
        return solve(b, Transpose.NONE);
    }

    /** Returns the solution in a new array. */
    default float[] solve(float[] b, Transpose transpose) {
        float[] x = b.clone();
        solveInPlace(x, transpose);
        return x;
    }

    /** Overwrites b with the solution of A x = b. */
    default void solveInPlace(double[] x) {
        solveInPlace(x, Transpose.NONE);
    }

    /** Overwrites b with the solution. */
    void solveInPlace(double[] x, Transpose transpose);

    /** Overwrites b with the solution of A x = b. */
    default void solveInPlace(float[] x) {
        solveInPlace(x, Transpose.NONE);
    }

    /** Overwrites b with the solution. */
    void solveInPlace(float[] x, Transpose transpose);

    /** Overwrites b with the solution of A x = b. */
    default void solveInPlace(Buffer<T> x) {
        solveInPlace(x, Transpose.NONE);
    }

    /** Overwrites b with the solution. */
    default void solveInPlace(Buffer<T> x, Transpose transpose) {
        solveInPlace(asVectors(x), transpose);
    }

    /** Overwrites b with the solution of A x = b, and reports on each matrix in the status. */
    default void solveInPlace(Buffer<T> x, BatchStatus status) {
        solveInPlace(x, Transpose.NONE, status);
    }

    /** Overwrites b with the solution, and reports on each matrix in the status. */
    default void solveInPlace(Buffer<T> x, Transpose transpose, BatchStatus status) {
        solveInPlace(asVectors(x), transpose, status);
    }

    /** Overwrites B with the solution of A X = B. */
    default void solveInPlace(Operand<T> x) {
        solveInPlace(x, Transpose.NONE);
    }

    /** Overwrites each column of each member with its solution. */
    void solveInPlace(Operand<T> x, Transpose transpose);

    /** Overwrites B with the solution of A X = B, and reports on each matrix in the status. */
    default void solveInPlace(Operand<T> x, BatchStatus status) {
        solveInPlace(x, Transpose.NONE, status);
    }

    /**
     * Overwrites each column of each member with its solution, and reports on each of the {@link #count} matrices in
     * the status. Banded and block solvers do not wait for a GPU.
     */
    void solveInPlace(Operand<T> x, Transpose transpose, BatchStatus status);

    private Operand<T> asVectors(Buffer<T> x) {
        return Arguments.asVectors("x", x, vectorsLayout());
    }
}
