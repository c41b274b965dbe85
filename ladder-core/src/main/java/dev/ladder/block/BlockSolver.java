package dev.ladder.block;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.front.RightHandSides;
import dev.ladder.internal.front.Statuses;

/**
 * Solves A x = b for a batch of block tridiagonal matrices, from their blocks or from their factors.
 *
 * <p>An {@link Operand} x has {@link #order} rows, a column for each right-hand side, and a member for each matrix. If
 * there is one matrix, x may have any number of members, which share it. A bare array or buffer holds one right-hand
 * side for each matrix, one after another; an array is copied to a GPU and back if need be.
 *
 * <p>Misuse throws {@link IllegalArgumentException}, or {@link IllegalStateException} for something closed, before
 * anything is written. A member that fails leaves its part of x unspecified, and the others are still solved. Any
 * number of threads may solve at once, each with an x and a status of its own.
 *
 * @param <T> the scalar type
 */
public abstract sealed class BlockSolver<T extends Scalar> permits BlockTridiagonal, BlockFactors {
    final Context context;
    final boolean pivoted;
    private final ElementType<T> type;
    private final int blockSize;
    private final int order;
    private final int count;

    BlockSolver(Context context, BlockSystem<T> system, boolean pivoted) {
        this.context = context;
        this.pivoted = pivoted;
        this.type = system.type();
        this.blockSize = system.blockSize();
        this.order = system.order();
        this.count = system.count();
    }

    /** Returns the number of rows of a block. */
    public final int blockSize() {
        return blockSize;
    }

    /** Returns the number of rows of a matrix. */
    public final int order() {
        return order;
    }

    /** Returns the number of matrices. */
    public final int count() {
        return count;
    }

    /**
     * Returns the solutions, for a double-precision type.
     *
     * @throws BreakdownException for the first member that fails
     */
    public final double[] solve(double[] b) {
        double[] x = b.clone();
        solveOnHost("b", Buffer.wrap(type, x));
        return x;
    }

    /**
     * Returns the solutions, for a single-precision type.
     *
     * @throws BreakdownException for the first member that fails
     */
    public final float[] solve(float[] b) {
        float[] x = b.clone();
        solveOnHost("b", Buffer.wrap(type, x));
        return x;
    }

    /**
     * Overwrites right-hand sides with the solutions, for a double-precision type.
     *
     * @throws BreakdownException for the first member that fails
     */
    public final void solveInPlace(double[] x) {
        solveOnHost("x", Buffer.wrap(type, x));
    }

    /**
     * Overwrites right-hand sides with the solutions, for a single-precision type.
     *
     * @throws BreakdownException for the first member that fails
     */
    public final void solveInPlace(float[] x) {
        solveOnHost("x", Buffer.wrap(type, x));
    }

    /** As {@link #solveInPlace(Operand)}, for one right-hand side of each matrix, one after another. */
    public final void solveInPlace(Buffer<T> x) {
        solveInPlace(oneAfterAnother("x", x));
    }

    /**
     * Overwrites right-hand sides with the solutions, and waits for them.
     *
     * @throws BreakdownException for the first member that fails
     */
    public final void solveInPlace(Operand<T> x) {
        Statuses.solveOrThrow(Backend.of(context), count, pivoted, status -> solveInPlace(x, status));
    }

    /** As {@link #solveInPlace(Operand, BatchStatus)}, for one right-hand side of each matrix, one after another. */
    public final void solveInPlace(Buffer<T> x, BatchStatus status) {
        solveInPlace(oneAfterAnother("x", x), status);
    }

    /**
     * Overwrites right-hand sides with the solutions, without waiting for a GPU. {@code status} gets each matrix's
     * outcome.
     */
    public final void solveInPlace(Operand<T> x, BatchStatus status) {
        Backend backend = Backend.of(context);
        Buffer<Int32> codes = RightHandSides.check(backend, type, order, count, x, status);
        requireUsable(backend, x, codes);
        if (x.isEmpty()) {
            Statuses.clear(codes);
        } else {
            run(backend, x, codes);
        }
    }

    private void solveOnHost(String name, Buffer<T> host) {
        RightHandSides.solveFromHost(Backend.of(context), host, x -> solveInPlace(oneAfterAnother(name, x)));
    }

    private Operand<T> oneAfterAnother(String name, Buffer<T> x) {
        Arguments.length(name, x, (long) order * count);
        return x.as(Layout.strided(order, count));
    }

    /** Requires that what the solver reads is still there, and apart from what it writes. */
    abstract void requireUsable(Backend backend, Operand<T> x, Buffer<Int32> codes);

    abstract void run(Backend backend, Operand<T> x, Buffer<Int32> codes);
}
