package dev.ladder.rocm;

import dev.ladder.Context;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.internal.log.Description;
import dev.ladder.sparse.CsrFactors;
import dev.ladder.sparse.CsrMatrix;
import java.util.List;

/** csrrf_analysis. It reads only T's pattern. */
final class AnalysisCall<T extends Scalar> extends FactorsCall<T> {
    private final int nrhs;
    private final int nnzM;
    private final Csr<T> m;
    private final Array<T> b;
    private final int ldb;

    AnalysisCall(int n, int nrhs, int nnzM, Csr<T> m, Factors<T> factors, Array<T> b, int ldb) {
        super(n, factors);
        this.nrhs = nrhs;
        this.nnzM = nnzM;
        this.m = m;
        this.b = b;
        this.ldb = ldb;
    }

    @Override
    String name() {
        return "csrrf_analysis";
    }

    @Override
    List<Array<T>> scalars() {
        return List.of(factors.t().val(), m.val(), b);
    }

    @Override
    ElementType<?> typeWithoutValues() {
        return ElementType.FLOAT64;
    }

    @Override
    void describe(Description description) {
        describeMode(description
                .flag("n", n)
                .flag("nrhs", nrhs)
                .flag("nnzM", nnzM)
                .flag("nnzT", factors.nnzT())
                .flag("ldb", ldb));
    }

    @Override
    void checkSizes() {
        super.checkSizes();
        atLeast("nrhs", nrhs, 0);
        atLeast("nnzM", nnzM, 0);
        atLeast("ldb", ldb, n);
    }

    @Override
    void checkPointers(Handle handle) {
        super.checkPointers(handle);
        m.requirePresent(nnzM);
        b.requireIf(n > 0 && nrhs > 0, 1);
    }

    @Override
    void run(Queue queue, ElementType<T> type) {
        Context context = queue.context();
        CsrMatrix<T> t = view(queue, factors.t(), type, factors.nnzT());
        if (mode() == RfInfo.Mode.LU) {
            step("CsrFactors.lu", () -> keep(type, CsrFactors.lu(context, t, null, null)));
        } else {
            step("CsrFactors.cholesky", () -> keep(type, CsrFactors.cholesky(context, t, null)));
        }
    }

    private void keep(ElementType<T> type, CsrFactors<T> analysed) {
        rfinfo().replace(new RfInfo.Analysis<>(mode(), type, analysed));
    }
}
