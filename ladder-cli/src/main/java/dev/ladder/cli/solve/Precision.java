package dev.ladder.cli.solve;

import dev.ladder.Context;
import dev.ladder.cli.files.Columns;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import java.util.function.Consumer;

/** The type that solvers work in. Files are read, and results are checked, in double precision whatever it is. */
record Precision<T extends Scalar>(ElementType<T> type) {
    static Precision<?> ofDouble(boolean complex) {
        return complex ? new Precision<>(ElementType.COMPLEX128) : new Precision<>(ElementType.FLOAT64);
    }

    static Precision<?> ofSingle(boolean complex) {
        return complex ? new Precision<>(ElementType.COMPLEX64) : new Precision<>(ElementType.FLOAT32);
    }

    Precision<?> widened() {
        return ofDouble(type.isComplex());
    }

    /** Returns the values in this type. In double precision, the buffer is a view of the array. */
    Buffer<T> buffer(double[] values) {
        if (!type.isSinglePrecision()) {
            return Buffer.wrap(type, values);
        }
        float[] floats = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            floats[i] = (float) values[i];
        }
        return Buffer.wrap(type, floats);
    }

    SparseMatrix<T> sparse(Matrix matrix) {
        return SparseMatrix.of(matrix.pattern(), buffer(matrix.values()));
    }

    double[] doubles(Buffer<T> buffer) {
        if (!type.isSinglePrecision()) {
            return buffer.toDoubleArray();
        }
        float[] floats = buffer.toFloatArray();
        double[] values = new double[floats.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = floats[i];
        }
        return values;
    }

    /** Returns what an in-place solver makes of a copy of {@code b} in the context's memory. */
    Columns solve(Context context, Columns b, Consumer<Operand<T>> solver) {
        try (Buffer<T> x = context.copyOf(buffer(b.values()))) {
            solver.accept(x.as(Layout.matrix(b.rows(), b.count())));
            return new Columns(b.rows(), b.count(), b.parts(), doubles(x));
        }
    }
}
