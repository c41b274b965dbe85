package dev.ladder.block;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Factorization;
import dev.ladder.data.Buffer;
import dev.ladder.data.Scalar;
import dev.ladder.internal.front.FactoredSolver;
import dev.ladder.internal.front.Matrices;
import dev.ladder.internal.front.Queries;
import dev.ladder.internal.front.StoredMatrices;

/**
 * The factors of a {@link BlockTridiagonal}. A member that failed to factor fails in the same way in each solve. The
 * first transposed solve factors the transposes.
 *
 * @param <T> the scalar type
 */
@SuppressWarnings("exports") // Users see the inherited methods through the interface.
public final class BlockFactors<T extends Scalar> extends FactoredSolver<T> implements Factorization<T> {
    private final StoredMatrices<T> stored;
    private final int blockSize;

    BlockFactors(StoredMatrices<T> stored, int blockSize) {
        super(stored);
        this.stored = stored;
        this.blockSize = blockSize;
    }

    /** Returns the number of rows of a block. */
    public int blockSize() {
        return blockSize;
    }

    /**
     * Replaces these factors by those of other values, as if {@code matrix.factor()} had made them, but in the memory
     * that they have. The matrix has the same order, count and block size, and lies in memory that the factors'
     * context can read. Its layouts and pivoting may differ. No other thread may use the factors meanwhile.
     *
     * @throws BreakdownException for the first member that fails. The old factors are gone: that member fails in each
     *     solve until the next refactorization, and the others are solved.
     * @throws IllegalArgumentException if the matrix does not fit; then nothing has changed
     */
    public void refactor(BlockTridiagonal<T> matrix) {
        stored.refactor(fitting(matrix));
    }

    /** The same without waiting for a GPU. {@code status} gets each matrix's outcome. */
    public void refactor(BlockTridiagonal<T> matrix, BatchStatus status) {
        stored.refactor(fitting(matrix), status);
    }

    private Matrices<T> fitting(BlockTridiagonal<T> matrix) {
        if (matrix.blockSize() != blockSize) {
            throw new IllegalArgumentException(
                    "matrix has blocks of size " + matrix.blockSize() + ", but the factors have " + blockSize);
        }
        return matrix.described();
    }

    /** As {@link #inverseDiagonal}, for the whole diagonal blocks: column-major, one after another. */
    public Buffer<T> inverseDiagonalBlocks() {
        return new Queries<>(stored).inverseDiagonal(blockSize);
    }
}
