package dev.ladder.sparse;

import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;

/**
 * The LU factorization of a square sparse matrix, with threshold pivoting. Thread-safety is that of {@link
 * SparseFactorization}.
 *
 * {@snippet :
 * SparseLu<Float64> lu = SparseLu.factor(jacobian);
 * for (double[] values : newtonSteps) {
 *     lu.refactor(values);
 *     double[] step = lu.solve(residual);
 * }
 * }
 *
 * @param <T> the scalar type
 */
public final class SparseLu<T extends Scalar> extends SparseFactorization<T> {
    private SparseLu(Context context, SparseMatrix<T> matrix, SparseAnalysis analysis) {
        super(context, matrix, analysis);
    }

    /** Analyses and factors a matrix on the calling thread, with the default options. */
    public static <T extends Scalar> SparseLu<T> factor(SparseMatrix<T> matrix) {
        return factor(Context.cpu(1), matrix);
    }

    /** Analyses and factors a matrix on the calling thread. */
    public static <T extends Scalar> SparseLu<T> factor(SparseMatrix<T> matrix, SparseOptions options) {
        return factor(Context.cpu(1), matrix, options);
    }

    /** Analyses and factors a matrix. */
    public static <T extends Scalar> SparseLu<T> factor(
            Context context, SparseMatrix<T> matrix, SparseOptions options) {
        return factor(context, matrix, SparseAnalysis.forLu(matrix, options));
    }

    /** Factors a matrix on the calling thread, with an analysis of its pattern. */
    public static <T extends Scalar> SparseLu<T> factor(SparseMatrix<T> matrix, SparseAnalysis analysis) {
        return factor(Context.cpu(1), matrix, analysis);
    }

    /** Analyses and factors a matrix with the default options. */
    public static <T extends Scalar> SparseLu<T> factor(Context context, SparseMatrix<T> matrix) {
        return factor(context, matrix, SparseAnalysis.forLu(matrix));
    }

    /**
     * Factors a matrix with an analysis of its pattern. Pivots are always chosen on the CPU; refactorizations and solves
     * run in the context.
     *
     * @throws BreakdownException if the matrix is singular to working precision, or not finite
     * @throws OutOfMemoryError with an estimate, if the factors exceed the heap or 32-bit indices
     */
    public static <T extends Scalar> SparseLu<T> factor(
            Context context, SparseMatrix<T> matrix, SparseAnalysis analysis) {
        if (analysis.isForCholesky()) {
            throw new IllegalArgumentException("analysis is a " + analysis + ", but LU needs SparseAnalysis.forLu");
        }
        return new SparseLu<>(context, matrix, analysis);
    }

    /** Returns U, with its diagonal, sorted by column and then by row. See {@link #lower}. */
    public SparseMatrix<T> upper() {
        return explicitFactors().upper();
    }
}
