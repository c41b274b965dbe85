package dev.ladder.banded;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.front.RightHandSides;
import dev.ladder.internal.front.Statuses;

/**
 * Solves A x = b for one banded matrix A, or for each of a batch. This is what a {@link BandedMatrix} and its {@link
 * BandedFactors} have in common.
 *
 * <p>An {@link Operand} x has {@link #order} rows, a column for each right-hand side, and a member for each matrix. If
 * there is one matrix, x may have any number of members, which share it. A bare array or buffer holds one right-hand
 * side for each matrix, in the layout of the main diagonal; complex numbers are adjacent real and imaginary parts.
 *
 * <p>Misuse throws {@link IllegalArgumentException}, or {@link IllegalStateException} for something closed, before
 * anything is written. A member that fails leaves its part of x unspecified, and the others are still solved. Any number
 * of threads may solve at once, each with an x and a status of its own.
 *
 * @param <T> the scalar type
 */
public abstract sealed class BandedSolver<T extends Scalar> permits BandedMatrix, BandedFactors {
    BandedSolver() {}

    abstract Diagonals<T> diagonals();

    abstract boolean isPivoted();

    /** Requires that the solver's own memory is usable, and is no part of x. */
    abstract void requireUsable(Backend backend, Operand<T> x, Buffer<Int32> codes);

    /** Solves a checked problem that is not empty. */
    abstract void run(Backend backend, Operand<T> x, Buffer<Int32> codes);

    /** Tries a shortcut from array b to array x. It writes nothing if it declines, as it does for any fault. */
    boolean solveQuickly(Object b, Object x) {
        return false;
    }

    /** Returns the number of rows of a matrix. */
    public final int order() {
        return diagonals().order();
    }

    /** Returns the number of matrices. */
    public final int count() {
        return diagonals().count();
    }

    /**
     * Returns the solution in a new array. On a GPU, the array is copied there and back.
     *
     * @throws BreakdownException if a matrix is singular, or a pivot or the solution is not finite
     */
    public final double[] solve(double[] b) {
        double[] x = new double[b.length];
        if (!solveQuickly(b, x)) {
            System.arraycopy(b, 0, x, 0, b.length);
            solveFromHost(Buffer.wrap(diagonals().type(), x));
        }
        return x;
    }

    /** As {@link #solve(double[])}, in single precision. */
    public final float[] solve(float[] b) {
        float[] x = new float[b.length];
        if (!solveQuickly(b, x)) {
            System.arraycopy(b, 0, x, 0, b.length);
            solveFromHost(Buffer.wrap(diagonals().type(), x));
        }
        return x;
    }

    /** As {@link #solve(double[])}, but the solution replaces the right-hand side. */
    public final void solveInPlace(double[] x) {
        if (!solveQuickly(x, x)) {
            solveFromHost(Buffer.wrap(diagonals().type(), x));
        }
    }

    /** As {@link #solve(float[])}, but the solution replaces the right-hand side. */
    public final void solveInPlace(float[] x) {
        if (!solveQuickly(x, x)) {
            solveFromHost(Buffer.wrap(diagonals().type(), x));
        }
    }

    /** As {@link #solveInPlace(Operand)}, for a buffer in the layout of the main diagonal. */
    public final void solveInPlace(Buffer<T> x) {
        solveInPlace(diagonals().likeMain(x));
    }

    /**
     * Replaces the right-hand sides by the solutions, and waits for them.
     *
     * @throws BreakdownException for the first member that is singular, or whose pivots or solution are not finite
     */
    public final void solveInPlace(Operand<T> x) {
        Backend backend = diagonals().backend();
        Statuses.solveOrThrow(backend, count(), isPivoted(), status -> solveOn(backend, x, status));
    }

    /** As {@link #solveInPlace(Operand, BatchStatus)}, for a buffer in the layout of the main diagonal. */
    public final void solveInPlace(Buffer<T> x, BatchStatus status) {
        solveInPlace(diagonals().likeMain(x), status);
    }

    /**
     * Replaces the right-hand sides by the solutions, and reports on each of the {@link #count} matrices in the status.
     * It does not wait for a GPU.
     */
    public final void solveInPlace(Operand<T> x, BatchStatus status) {
        solveOn(diagonals().backend(), x, status);
    }

    private void solveFromHost(Buffer<T> x) {
        RightHandSides.solveFromHost(diagonals().backend(), x, this::solveInPlace);
    }

    private void solveOn(Backend backend, Operand<T> x, BatchStatus status) {
        Buffer<Int32> codes = RightHandSides.check(backend, diagonals().type(), order(), count(), x, status);
        requireUsable(backend, x, codes);
        if (x.isEmpty()) {
            Statuses.clear(codes);
        } else {
            run(backend, x, codes);
        }
    }
}
