package dev.ladder.cli.solve;

import dev.ladder.Context;
import dev.ladder.Factorization;
import dev.ladder.banded.BandShape;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Bandwidths;
import dev.ladder.block.BlockShape;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.cli.files.Columns;
import dev.ladder.data.Buffer;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.Pivots;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * One method's factors of a matrix. Making and using them throws {@code BreakdownException}.
 *
 * @param structure names the structure that the method makes use of
 */
record Factors<T extends Scalar>(
        Precision<T> precision, Method method, String structure, Factorization<T> factorization, LongSupplier entries)
        implements AutoCloseable {
    static <T extends Scalar> Factors<T> sparse(
            Context context, Precision<T> precision, Matrix matrix, Method method, boolean allowSingular) {
        SparseMatrix<T> a = precision.sparse(matrix);
        SparseOptions options = SparseOptions.defaults().withSingularAllowed(allowSingular);
        boolean lu = method == Method.LU;
        SparseFactorization<T> factors = lu
                ? SparseLu.factor(context, a, SparseAnalysis.forLu(a, options))
                : SparseCholesky.factor(context, a, SparseAnalysis.forCholesky(a.pattern(), options));
        return new Factors<>(
                precision, method, lu ? "general sparse" : "positive definite", factors, factors::factorEntries);
    }

    static <T extends Scalar> Factors<T> banded(
            Context context, Precision<T> precision, Matrix matrix, BandShape shape, boolean allowSingular) {
        try (Buffer<T> packed = context.copyOf(shape.pack(precision.sparse(matrix)))) {
            BandedMatrix<T> a = shape.over(context, packed);
            // A periodic matrix is eliminated as a reordered pentadiagonal one.
            long entries = bandEntries(matrix.order(), shape == BandShape.TRIDIAGONAL ? 1 : 2, 1);
            return new Factors<>(
                    precision,
                    Method.BANDED,
                    Structure.name(shape),
                    (allowSingular ? a.allowingSingular() : a).factor(),
                    () -> entries);
        }
    }

    static <T extends Scalar> Factors<T> banded(
            Context context, Precision<T> precision, Matrix matrix, Bandwidths shape, boolean allowSingular) {
        try (Buffer<T> packed = context.copyOf(shape.pack(precision.sparse(matrix)))) {
            BandedMatrix<T> a = shape.over(context, packed);
            long entries = bandEntries(matrix.order(), Math.max(shape.below(), shape.above()), 1);
            return new Factors<>(
                    precision,
                    Method.BANDED,
                    Structure.WIDER_BAND,
                    (allowSingular ? a.allowingSingular() : a).factor(),
                    () -> entries);
        }
    }

    static <T extends Scalar> Factors<T> block(
            Context context, Precision<T> precision, Matrix matrix, BlockShape shape, boolean allowSingular) {
        try (Buffer<T> packed = context.copyOf(shape.pack(precision.sparse(matrix)))) {
            BlockTridiagonal<T> a = shape.over(context, packed);
            long entries = bandEntries(matrix.order(), 1, shape.blockSize());
            return new Factors<>(
                    precision,
                    Method.BLOCK,
                    "block tridiagonal",
                    (allowSingular ? a.allowingSingular() : a).factor(),
                    () -> entries);
        }
    }

    /** Row exchanges double the width of U. */
    private static long bandEntries(int order, int halfBandwidth, long blockSize) {
        return IntStream.rangeClosed(-halfBandwidth, 2 * halfBandwidth)
                .mapToLong(offset -> blockSize * Math.max(order - blockSize * Math.abs(offset), 0))
                .sum();
    }

    /** Gives sparse factors new values in the same pattern. */
    Step refactor(Matrix matrix) {
        Pivots pivots = ((SparseFactorization<T>) factorization).refactor(precision.sparse(matrix));
        return pivots == Pivots.KEPT ? Step.REFACTOR : Step.REPIVOT;
    }

    Columns solve(Context context, Columns b, Transpose transpose) {
        return precision.solve(context, b, x -> factorization.solveInPlace(x, transpose));
    }

    @Override
    public void close() {
        factorization.close();
    }
}
