package dev.ladder.block;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.front.PackedEntries;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The shape of a block tridiagonal matrix, and the way to it from a square sparse matrix.
 *
 * @param blockSize the number of rows of a block
 */
public record BlockShape(int blockSize) {
    /** Requires a positive size. */
    public BlockShape {
        Arguments.atLeast("blockSize", blockSize, 1);
    }

    /** Returns the first entry that this shape does not hold. */
    public OptionalInt firstOutside(SparsePattern pattern) {
        return IntStream.range(0, pattern.entries())
                .filter(entry -> place(pattern, entry) < 0)
                .findFirst();
    }

    /**
     * Returns the lower, diagonal and upper blocks in host memory, as three matrices of {@code blockSize} rows in which
     * each block keeps its columns.
     *
     * @throws IllegalArgumentException if the blocks do not divide the order, or an entry outside them is not zero
     */
    public <T extends Scalar> Buffer<T> pack(SparseMatrix<T> matrix) {
        int order = matrix.pattern().rows();
        if (order % blockSize != 0) {
            throw new IllegalArgumentException("the order " + order + " is not a multiple of " + blockSize);
        }
        long length = 3 * Math.min((long) blockSize * order, Long.MAX_VALUE / 3);
        return PackedEntries.of(matrix, "blocks of size " + blockSize, length, entry -> place(matrix.pattern(), entry));
    }

    /** Returns the matrix over what {@link #pack} gave, or over a copy of that in the context's memory. */
    public <T extends Scalar> BlockTridiagonal<T> over(Context context, Buffer<T> packed) {
        int order = Math.toIntExact(packed.length() / 3 / blockSize);
        long row = (long) blockSize * order;
        Arguments.length("packed", packed, 3 * row);
        Layout beside = Layout.matrix(blockSize, Math.max(order - blockSize, 0));
        return BlockTridiagonal.of(
                context,
                packed.as(beside),
                packed.as(Layout.matrix(blockSize, order).withOffset(row)),
                packed.as(beside.withOffset(2 * row + (long) blockSize * blockSize)));
    }

    private long place(SparsePattern pattern, int entry) {
        int row = pattern.row(entry);
        int column = pattern.column(entry);
        int offset = column / blockSize - row / blockSize;
        return Math.abs(offset) > 1 ? -1 : ((offset + 1L) * pattern.rows() + column) * blockSize + row % blockSize;
    }
}
