package dev.ladder.rocm;

import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.internal.log.Description;
import dev.ladder.sparse.CsrMatrix;
import java.util.List;

/** csrrf_sumlu. */
final class SumluCall<T extends Scalar> extends CsrrfCall<T> {
    private final int nnzL;
    private final Csr<T> l;
    private final int nnzU;
    private final Csr<T> u;
    private final Csr<T> t;

    SumluCall(int n, int nnzL, Csr<T> l, int nnzU, Csr<T> u, Csr<T> t) {
        super(n);
        this.nnzL = nnzL;
        this.l = l;
        this.nnzU = nnzU;
        this.u = u;
        this.t = t;
    }

    private long nnzT() {
        return (long) nnzL - n + nnzU;
    }

    @Override
    String name() {
        return "csrrf_sumlu";
    }

    @Override
    List<Array<T>> scalars() {
        return List.of(l.val(), u.val(), t.val());
    }

    @Override
    void describe(Description description) {
        description.flag("n", n).flag("nnzL", nnzL).flag("nnzU", nnzU);
    }

    @Override
    void checkSizes() {
        atLeast("n", n, 0);
        atLeast("nnzL", nnzL, n);
        atLeast("nnzU", nnzU, 0);
    }

    @Override
    long workspaceBytes(Handle handle, ElementType<?> type) {
        return 0;
    }

    @Override
    void checkPointers(Handle handle) {
        l.requirePresent(nnzL);
        u.requirePresent(nnzU);
        t.requirePresent(nnzT());
    }

    @Override
    void run(Handle handle, ElementType<T> type) {
        Queue queue = handle.queue();
        if (nnzT() == 0) {
            clear(queue, t.ptr(), n + 1L);
            return;
        }
        CsrMatrix<T> lower = view(queue, l, type, nnzL);
        CsrMatrix<T> upper = view(queue, u, type, nnzU);
        CsrMatrix<T> sum = view(queue, t, type, nnzT());
        step("CsrMatrix.sum", () -> CsrMatrix.sum(queue.context(), lower, upper, sum));
    }
}
