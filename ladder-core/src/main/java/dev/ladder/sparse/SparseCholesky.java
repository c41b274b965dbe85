package dev.ladder.sparse;

import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;

/**
 * The Cholesky factorization of a sparse symmetric or Hermitian positive definite matrix. It needs no pivoting, so a
 * refactorization always answers {@link Pivots#KEPT}. Thread-safety is that of {@link SparseFactorization}.
 *
 * <p>The matrix is given in full, unless the analysis was made {@linkplain SparseOptions#withOneTriangle with one
 * triangle}. Values whose triangles differ by more than rounding are refused with an {@link IllegalArgumentException} that
 * names the entry; this counts as a failed refactorization.
 *
 * @param <T> the scalar type
 */
public final class SparseCholesky<T extends Scalar> extends SparseFactorization<T> {
    private SparseCholesky(Context context, SparseMatrix<T> matrix, SparseAnalysis analysis) {
        super(context, matrix, analysis);
    }

    /** Analyses and factors a matrix on the calling thread, with the default options. */
    public static <T extends Scalar> SparseCholesky<T> factor(SparseMatrix<T> matrix) {
        return factor(Context.cpu(1), matrix);
    }

    /** Analyses and factors a matrix on the calling thread. */
    public static <T extends Scalar> SparseCholesky<T> factor(SparseMatrix<T> matrix, SparseOptions options) {
        return factor(Context.cpu(1), matrix, options);
    }

    /** Analyses and factors a matrix. */
    public static <T extends Scalar> SparseCholesky<T> factor(
            Context context, SparseMatrix<T> matrix, SparseOptions options) {
        return factor(context, matrix, SparseAnalysis.forCholesky(matrix.pattern(), options));
    }

    /** Factors a matrix on the calling thread, with an analysis of its pattern. */
    public static <T extends Scalar> SparseCholesky<T> factor(SparseMatrix<T> matrix, SparseAnalysis analysis) {
        return factor(Context.cpu(1), matrix, analysis);
    }

    /** Analyses and factors a matrix with the default options. */
    public static <T extends Scalar> SparseCholesky<T> factor(Context context, SparseMatrix<T> matrix) {
        return factor(context, matrix, SparseAnalysis.forCholesky(matrix.pattern()));
    }

    /**
     * Factors a matrix with an analysis of its pattern.
     *
     * @throws BreakdownException if the matrix is singular to working precision, not positive definite or not finite
     * @throws OutOfMemoryError with an estimate, if the factor exceeds the heap or 32-bit indices
     */
    public static <T extends Scalar> SparseCholesky<T> factor(
            Context context, SparseMatrix<T> matrix, SparseAnalysis analysis) {
        if (!analysis.isForCholesky()) {
            throw new IllegalArgumentException(
                    "analysis is an " + analysis + ", but Cholesky needs SparseAnalysis.forCholesky");
        }
        return new SparseCholesky<>(context, matrix, analysis);
    }
}
