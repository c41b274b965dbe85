package dev.ladder.block;

import dev.ladder.Factorization;
import dev.ladder.data.Buffer;
import dev.ladder.data.Scalar;
import dev.ladder.internal.front.FactoredSolver;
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

    /** As {@link #inverseDiagonal}, for the whole diagonal blocks: column-major, one after another. */
    public Buffer<T> inverseDiagonalBlocks() {
        return new Queries<>(stored).inverseDiagonal(blockSize);
    }
}
