package dev.ladder.rocm;

import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.rocm.internal.log.Description;
import java.util.List;

/** A call that transforms pairs of vectors. */
abstract class PairRotationCall<T> extends RotationCall<T> {
    final Vectors<T> vectors;

    /** The arguments that rot and rotm share. */
    record Vectors<T>(int n, Array<T> x, int incx, Array<T> y, int incy) {}

    PairRotationCall(Form form, Vectors<T> vectors, int batchCount) {
        super(form, batchCount);
        this.vectors = vectors;
    }

    @Override
    List<Array<T>> scalars() {
        return List.of(vectors.x, vectors.y);
    }

    @Override
    void describe(Description description) {
        description.flag("n", vectors.n).flag("incx", vectors.incx).flag("incy", vectors.incy);
        if (form == Form.STRIDED) {
            description.flag("stride_x", vectors.x.stride()).flag("stride_y", vectors.y.stride());
        }
        super.describe(description);
    }

    @Override
    final boolean isEmpty() {
        return vectors.n <= 0 || super.isEmpty();
    }

    final void requireVectors() {
        vectors.x.requirePresent(batchCount);
        vectors.y.requirePresent(batchCount);
    }

    final Operand<T> x(Handle handle, ElementType<T> type) {
        return operand(handle.queue(), vectors.x, type, vector(vectors.incx), batchCount);
    }

    final Operand<T> y(Handle handle, ElementType<T> type) {
        return operand(handle.queue(), vectors.y, type, vector(vectors.incy), batchCount);
    }

    private Layout vector(long increment) {
        Layout forward = Layout.vector(vectors.n).withIncrement(Math.abs(increment));
        return increment < 0 ? forward.reversed() : forward;
    }
}
