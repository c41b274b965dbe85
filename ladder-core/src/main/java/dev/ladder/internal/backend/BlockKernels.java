package dev.ladder.internal.backend;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;

/**
 * Factors and solves block tridiagonal batches.
 *
 * <p>x has as many members as the system, or the system has one member, which serves them all. {@code codes} gets one
 * of the {@link Codes} per member of the system. The first pivot that has no finite, nonzero reciprocal decides: a
 * breakdown if it is zero, else NOT_FINITE. A solution that is not finite is NOT_FINITE too. A failed member's results
 * are unspecified, and the other members are unaffected.
 *
 * <p>So that all back ends meet the same pivots, they round alike. Each entry takes its updates as fused operations in
 * the order of sequential elimination. A quotient is a product with the reciprocal, which for a real type is corrected
 * once by its residual.
 *
 * <p>A candidate pivot has a size, |re| + |im|, and a merit: its size over its row's scale. Of the rows that beat the
 * diagonal one in both, the first with the most merit is chosen. Size alone would favour rows for their scale, and merit
 * alone would depend on the units of the unknowns. A row's scale starts as its largest size, and rises to the pivot row's
 * times the multiplier where that is more. So no scale exceeds the matrix's largest entry, and growth is bounded as
 * under partial pivoting.
 */
public interface BlockKernels {
    /** Overwrites x, which has the system's order as rows, with the solution. */
    <T> void solve(BlockSystem<T> system, boolean pivoted, Operand<T> x, Buffer<Int32> codes);

    /** Factors into memory of the factors' own, so that the blocks may change afterwards. */
    <T> Factors<T> factor(BlockSystem<T> system, boolean pivoted, Buffer<Int32> codes);

    /** Overwrites the diagonal and upper blocks with the factors of the block Thomas algorithm. */
    <T> void factorInPlace(BlockSystem<T> system, Buffer<Int32> codes);

    /** Solves with such factors. x has as many members as they have, and holds its block rows side by side. */
    <T> void solveFactored(BlockSystem<T> factors, Operand<T> x, Buffer<Int32> codes);

    /** Bounds the work space of {@link #solveFactored}, or of {@link #factorInPlace} if there are no columns. */
    long workspaceBytes(Shape shape);

    /** The sizes of a call: {@code count} systems, each with {@code columns} right-hand sides. */
    record Shape(ElementType<?> type, int blockSize, int blocks, int count, int columns) {}

    /** Factors in a format of the back end's choosing. Solves may run concurrently. */
    interface Factors<T> extends AutoCloseable {
        /** A member that failed to factor reports that code again. */
        void solve(Operand<T> x, Buffer<Int32> codes);

        @Override
        void close();
    }
}
