package dev.ladder.cli.solve;

import dev.ladder.Context;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.Pivots;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;

/** Sparse LU or Cholesky factors. */
record SparseFactors<T extends Scalar>(
        Context context, Precision<T> precision, SparseFactorization<T> factorization, Transpose transpose)
        implements Factors {
    static <T extends Scalar> SparseFactors<T> of(
            Method method, Context context, Precision<T> precision, Matrix matrix, Transpose transpose) {
        SparseFactorization<T> factorization = method == Method.CHOLESKY
                ? SparseCholesky.factor(context, precision.sparse(matrix))
                : SparseLu.factor(context, precision.sparse(matrix));
        return new SparseFactors<>(context, precision, factorization, transpose);
    }

    /** Takes new values in the same pattern. */
    Step refactor(Matrix matrix) {
        return factorization.refactor(precision.sparse(matrix)) == Pivots.KEPT ? Step.REFACTOR : Step.REPIVOT;
    }

    @Override
    public Method method() {
        return factorization instanceof SparseLu<T> ? Method.LU : Method.CHOLESKY;
    }

    @Override
    public String structure() {
        return method() == Method.LU ? "general sparse" : "positive definite";
    }

    @Override
    public long entries() {
        return factorization.factorEntries();
    }

    @Override
    public Columns solve(Columns b) {
        return precision.solve(context, b, x -> factorization.solveInPlace(x, transpose));
    }

    @Override
    public double condition() {
        return factorization.conditionEstimate();
    }

    @Override
    public void close() {
        factorization.close();
    }
}
