package dev.ladder.cli.solve;

import dev.ladder.Context;
import dev.ladder.block.BlockFactors;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparsePattern;
import java.util.Optional;
import java.util.stream.IntStream;

/** Pivoted factors of a block tridiagonal matrix. */
record BlockRowFactors<T extends Scalar>(
        Context context, Precision<T> precision, Matrix matrix, BlockFactors<T> factors) implements Factors {
    /** Returns why the matrix is not block tridiagonal, if it is not. */
    static Optional<String> misfit(Matrix matrix, int blockSize) {
        int n = matrix.order();
        if (n % blockSize != 0) {
            return Optional.of("the order " + n + " is not a multiple of --block-size " + blockSize);
        }
        if (3L * n * blockSize * matrix.parts() > Integer.MAX_VALUE - 8) {
            return Optional.of("blocks of size " + blockSize + " would hold more numbers than an array can");
        }
        return IntStream.range(0, matrix.entries())
                .filter(k -> !matrix.isZero(k) && Math.abs(blockDiagonal(matrix.pattern(), k, blockSize)) > 1)
                .mapToObj(k -> "the matrix is not block tridiagonal with --block-size " + blockSize + ": entry "
                        + matrix.position(k) + " lies outside the blocks")
                .findFirst();
    }

    private static int blockDiagonal(SparsePattern pattern, int k, int blockSize) {
        return pattern.column(k) / blockSize - pattern.row(k) / blockSize;
    }

    static <T extends Scalar> BlockRowFactors<T> of(
            Context context, Precision<T> precision, Matrix matrix, int blockSize) {
        // Three strips of blockSize x n, in which each block keeps its columns.
        int n = matrix.order();
        int strip = blockSize * n;
        SparsePattern pattern = matrix.pattern();
        double[] strips = new double[3 * strip * matrix.parts()];
        for (int k = 0; k < matrix.entries(); k++) {
            if (!matrix.isZero(k)) {
                int start = (blockDiagonal(pattern, k, blockSize) + 1) * strip;
                matrix.copyEntry(k, strips, start + pattern.column(k) * blockSize + pattern.row(k) % blockSize);
            }
        }
        try (Buffer<T> all = context.copyOf(precision.buffer(strips))) {
            Layout beside = Layout.matrix(blockSize, Math.max(n - blockSize, 0));
            BlockTridiagonal<T> blocks = BlockTridiagonal.of(
                    context,
                    all.as(beside),
                    all.as(Layout.matrix(blockSize, n).withOffset(strip)),
                    all.as(beside.withOffset(2L * strip + (long) blockSize * blockSize)));
            return new BlockRowFactors<>(context, precision, matrix, blocks.factor());
        }
    }

    @Override
    public Method method() {
        return Method.BLOCK;
    }

    @Override
    public String structure() {
        return "block tridiagonal";
    }

    /** Row exchanges add a second diagonal of blocks to U. */
    @Override
    public long entries() {
        long size = factors.blockSize();
        return IntStream.rangeClosed(-1, 2)
                .mapToLong(offset -> size * Math.max(matrix.order() - size * Math.abs(offset), 0))
                .sum();
    }

    @Override
    public Columns solve(Columns b) {
        return precision.solve(context, b, factors::solveInPlace);
    }

    @Override
    public double condition() {
        return Condition.estimate(matrix, this, adjoint -> of(context, precision, adjoint, factors.blockSize()));
    }

    @Override
    public void close() {
        factors.close();
    }
}
