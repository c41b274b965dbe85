package dev.ladder.rocm;

import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.internal.log.Description;
import dev.ladder.sparse.CsrFactors;
import dev.ladder.sparse.CsrMatrix;
import java.util.List;

/** csrrf_refactlu and csrrf_refactchol. */
final class RefactCall<T extends Scalar> extends FactorsCall<T> {
    private final RfInfo.Mode mode;
    private final int nnzA;
    private final Csr<T> a;

    RefactCall(RfInfo.Mode mode, int n, int nnzA, Csr<T> a, Factors<T> factors) {
        super(n, factors);
        this.mode = mode;
        this.nnzA = nnzA;
        this.a = a;
    }

    @Override
    RfInfo.Mode mode() {
        return mode;
    }

    @Override
    String name() {
        return mode == RfInfo.Mode.LU ? "csrrf_refactlu" : "csrrf_refactchol";
    }

    @Override
    List<Array<T>> scalars() {
        return List.of(factors.t().val(), a.val());
    }

    @Override
    void describe(Description description) {
        description.flag("n", n).flag("nnzA", nnzA).flag("nnzT", factors.nnzT());
    }

    @Override
    void checkSizes() {
        super.checkSizes();
        atLeast("nnzA", nnzA, 0);
    }

    @Override
    void checkPointers(Handle handle) {
        super.checkPointers(handle);
        a.requirePresent(nnzA);
    }

    @Override
    void run(Queue queue, ElementType<T> type) {
        CsrFactors<T> bound = bind(type);
        CsrMatrix<T> matrix = view(queue, a, type, nnzA);
        step("CsrFactors.refactor", () -> rfinfo().refactor(bound, matrix));
    }
}
