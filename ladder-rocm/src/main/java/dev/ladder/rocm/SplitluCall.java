package dev.ladder.rocm;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.internal.log.Description;
import dev.ladder.sparse.CsrMatrix;
import java.util.List;

/** csrrf_splitlu. */
final class SplitluCall<T extends Scalar> extends CsrrfCall<T> {
    private final int nnzT;
    private final Csr<T> t;
    private final Csr<T> l;
    private final Csr<T> u;

    SplitluCall(int n, int nnzT, Csr<T> t, Csr<T> l, Csr<T> u) {
        super(n);
        this.nnzT = nnzT;
        this.t = t;
        this.l = l;
        this.u = u;
    }

    @Override
    String name() {
        return "csrrf_splitlu";
    }

    @Override
    List<Array<T>> scalars() {
        return List.of(l.val(), u.val(), t.val());
    }

    @Override
    void describe(Description description) {
        description.flag("n", n).flag("nnzT", nnzT);
    }

    @Override
    void checkSizes() {
        atLeast("n", n, 0);
        atLeast("nnzT", nnzT, 0);
    }

    /** The triangles' row pointers, while they are counted. */
    @Override
    long workspaceBytes(Handle handle, ElementType<?> type) {
        return nnzT == 0 ? 0 : 2L * (n + 1L) * Integer.BYTES;
    }

    @Override
    void checkPointers(Handle handle) {
        t.requirePresent(nnzT);
        l.requirePresent(Math.max(n, nnzT));
        u.requirePresent(nnzT);
    }

    @Override
    void run(Handle handle, ElementType<T> type) {
        Queue queue = handle.queue();
        if (nnzT > 0) {
            split(queue, view(queue, t, type, nnzT), type);
            return;
        }
        // The caller's T is not read, so it need not be usable.
        try (Buffer<Int32> zeros = queue.context().allocate(ElementType.INT32, n + 1L)) {
            split(queue, withoutEntries(queue, zeros, type), type);
        }
    }

    private void split(Queue queue, CsrMatrix<T> sum, ElementType<T> type) {
        long below = sum.entriesBelowDiagonal();
        CsrMatrix<T> lower = view(queue, l, type, below + n);
        CsrMatrix<T> upper = view(queue, u, type, nnzT - below);
        step("CsrMatrix.split", () -> CsrMatrix.split(queue.context(), sum, lower, upper));
    }
}
