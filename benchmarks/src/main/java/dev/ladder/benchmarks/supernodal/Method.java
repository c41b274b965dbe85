package dev.ladder.benchmarks.supernodal;

import dev.ladder.Context;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import java.util.List;

/** A factorization, and the peers that offer it. */
enum Method {
    LU,
    CHOLESKY;

    SparseFactorization<Float64> factor(Context context, SparseMatrix<Float64> matrix) {
        return this == LU ? SparseLu.factor(context, matrix) : SparseCholesky.factor(context, matrix);
    }

    /** Returns none without MKL, so that threads can still be timed. */
    List<Peer> peers(SparseMatrix<Float64> matrix) {
        if (NativeLibrary.find("MKL", "libmkl_rt.so").isEmpty()) {
            return List.of();
        }
        return this == LU ? List.of(Pardiso.lu(matrix)) : List.of(Pardiso.cholesky(matrix), new Cholmod(matrix));
    }

    @Override
    public String toString() {
        return this == LU ? "LU" : "Cholesky";
    }
}
