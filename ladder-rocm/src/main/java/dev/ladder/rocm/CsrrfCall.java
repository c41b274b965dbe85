package dev.ladder.rocm;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Scalar;
import dev.ladder.sparse.CsrMatrix;
import java.util.List;

/** What the sparse routines share: real types, an order n, and views of their matrices. */
abstract class CsrrfCall<T extends Scalar> extends Call<T> {
    final int n;

    CsrrfCall(int n) {
        super(Library.ROCSOLVER);
        this.n = n;
    }

    @Override
    final List<ElementType<?>> types() {
        return REAL_TYPES;
    }

    @Override
    boolean isEmpty() {
        return n == 0;
    }

    /** A matrix without entries needs only its pointers. */
    final CsrMatrix<T> view(Queue queue, Csr<T> matrix, ElementType<T> type, long entries) {
        Buffer<Int32> pointers = prefix(queue, matrix.ptr(), ElementType.INT32, n + 1L);
        return entries == 0
                ? withoutEntries(queue, pointers, type)
                : CsrMatrix.of(
                        pointers,
                        prefix(queue, matrix.ind(), ElementType.INT32, entries),
                        prefix(queue, matrix.val(), type, entries));
    }

    final CsrMatrix<T> withoutEntries(Queue queue, Buffer<Int32> pointers, ElementType<T> type) {
        return CsrMatrix.of(pointers, queue.reserve("none", ElementType.INT32, 0), queue.reserve("none", type, 0));
    }
}
