package dev.ladder.ejml;

import dev.ladder.Context;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.interfaces.linsol.LinearSolverSparse;

/**
 * Makes EJML solvers for square sparse matrices. They run on the calling thread and are not thread-safe.
 *
 * <p>{@code setA} refactors when the pattern is that of the last call and analyses afresh when it is not, whether or
 * not the structure is locked. It returns false if the matrix cannot be factored or is singular to working precision,
 * and a solve then throws {@link IllegalStateException} with the cause. {@code quality} is the reciprocal of the
 * estimated condition number, and {@code getDecomposition} is null. A column of B that is not finite gives a column
 * of NaN, and the others are solved.
 */
public final class LadderSolvers {
    private LadderSolvers() {}

    /** Returns a solver by LU factorization with pivoting. */
    public static LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> lu() {
        return lu(SparseOptions.defaults());
    }

    /** Like {@link #lu()}, with options such as {@link SparseOptions#withSingularAllowed}. */
    public static LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> lu(SparseOptions options) {
        return new RefactoringSolver(
                (_, _) -> true, matrix -> SparseLu.factor(matrix, SparseAnalysis.forLu(matrix, options)));
    }

    /** Returns a solver by Cholesky factorization. Like EJML's own, it reads only the upper triangle. */
    public static LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> cholesky() {
        return cholesky(SparseOptions.defaults());
    }

    /** Like {@link #cholesky()}, with options such as {@link SparseOptions#withSingularAllowed}. */
    public static LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> cholesky(SparseOptions options) {
        SparseOptions triangle = options.withOneTriangle(true);
        return new RefactoringSolver(
                (row, column) -> row <= column,
                matrix -> SparseCholesky.factor(
                        Context.cpu(1), matrix, SparseAnalysis.forCholesky(matrix.pattern(), triangle)));
    }
}
