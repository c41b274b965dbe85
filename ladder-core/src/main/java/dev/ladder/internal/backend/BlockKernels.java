package dev.ladder.internal.backend;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;

/**
 * Factors and solves block tridiagonal batches. Lines, codes and the {@link Referee} are as for {@link BandedKernels}.
 * Without pivoting, the first pivot that has no finite, nonzero reciprocal decides: a breakdown if it is zero, else
 * NOT_FINITE.
 */
public interface BlockKernels {
    /** Overwrites x, which has the system's order as rows, with the solution. */
    <T> void solve(BlockSystem<T> system, boolean pivoted, Operand<T> x, Buffer<Int32> codes, Referee<T> referee);

    /** Factors into memory of the factors' own. The blocks stay as they are until the factors are closed. */
    <T> KernelFactors<T> factor(BlockSystem<T> system, boolean pivoted, Buffer<Int32> codes, Referee<T> referee);

    /** The same, in memory from the recycler if this back end can use that. */
    default <T> KernelFactors<T> factor(
            BlockSystem<T> system, boolean pivoted, Buffer<Int32> codes, Referee<T> referee, Recycler memory) {
        return factor(system, pivoted, codes, referee);
    }

    /** Overwrites the diagonal and upper blocks with the factors of the block Thomas algorithm. */
    <T> void factorInPlace(BlockSystem<T> system, Buffer<Int32> codes);

    /** Solves with such factors. x has as many members as they have, and holds its block rows side by side. */
    <T> void solveFactored(BlockSystem<T> factors, Operand<T> x, Buffer<Int32> codes);

    /** Bounds the work space of {@link #solveFactored}, or of {@link #factorInPlace} if there are no columns. */
    long workspaceBytes(Shape shape);

    /** The sizes of a call: {@code count} systems, each with {@code columns} right-hand sides. */
    record Shape(ElementType<?> type, int blockSize, int blocks, int count, int columns) {}
}
