package dev.ladder.internal.front;

import dev.ladder.StructuredMatrix;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.cpu.CpuBackend;
import java.util.ArrayList;
import java.util.List;

/**
 * Solves with the values that the caller's diagonals have at each call.
 *
 * @param <T> the scalar type
 */
public abstract non-sealed class MatrixSolver<T extends Scalar> extends BatchSolver<T> implements StructuredMatrix<T> {
    private final Matrices<T> matrices;

    protected MatrixSolver(Matrices<T> matrices) {
        this.matrices = matrices;
    }

    @Override
    final Matrices<T> matrices() {
        return matrices;
    }

    public static void requireReadable(Backend backend, Matrices<?> matrices, Buffer<Int32> codes) {
        List<? extends Operand<?>> operands = matrices.operands();
        for (int k = 0; k < operands.size(); k++) {
            Copies.requireReadable(backend, matrices.name(k), operands.get(k));
            Statuses.requireApart(codes, matrices.name(k), operands.get(k));
        }
    }

    /** Requires that the matrices can multiply x, and that the result, which has a name, fits and is apart from them. */
    public static <T extends Scalar> void requireProduct(
            Backend backend, Matrices<T> matrices, Operand<T> x, String name, Operand<T> result) {
        int columns = x.layout().columns();
        Arguments.type("x", x.type(), matrices.type());
        Arguments.shape("x", x, matrices.order(), columns, matrices.count() == 1 ? x.count() : matrices.count());
        Copies.requireReadable(backend, "x", x);
        Arguments.type(name, result.type(), matrices.type());
        Arguments.shape(name, result, matrices.order(), columns, x.count());
        Copies.requireWritable(backend, name, result);
        List<Operand<T>> operands = matrices.operands();
        for (int k = 0; k < operands.size(); k++) {
            Copies.requireReadable(backend, matrices.name(k), operands.get(k));
            Arguments.disjoint(name, result, matrices.name(k), operands.get(k));
        }
    }

    @Override
    public final double[] multiply(double[] x) {
        double[] y = new double[x.length];
        multiplyFromHost(Buffer.wrap(type(), x), Buffer.wrap(type(), y));
        return y;
    }

    @Override
    public final float[] multiply(float[] x) {
        float[] y = new float[x.length];
        multiplyFromHost(Buffer.wrap(type(), x), Buffer.wrap(type(), y));
        return y;
    }

    private void multiplyFromHost(Buffer<T> x, Buffer<T> y) {
        Backend backend = matrices.backend();
        if (backend instanceof CpuBackend) {
            multiply(Arguments.asVectors("x", x, vectorsLayout()), y.as(vectorsLayout()));
            return;
        }
        try (Buffer<T> copy = backend.copyOf(x);
                Buffer<T> product = multiply(copy)) {
            y.copyFrom(product);
        }
    }

    @Override
    public final Buffer<T> multiply(Buffer<T> x) {
        Operand<T> vectors = Arguments.asVectors("x", x, vectorsLayout());
        Buffer<T> y = Copies.allocate(matrices.backend(), type(), x.length());
        try {
            multiply(vectors, y.as(vectors.layout()));
            return y;
        } catch (RuntimeException | Error e) {
            y.close();
            throw e;
        }
    }

    @Override
    public final void multiply(Operand<T> x, Operand<T> y) {
        Backend backend = matrices.backend();
        requireProduct(backend, matrices, x, "y", y);
        Arguments.disjoint("y", y, "x", x);
        if (x.isEmpty()) {
            return;
        }
        List<Operand<T>> inputs = new ArrayList<>(matrices.operands());
        inputs.add(x);
        if (Copies.isReachable(backend, y) && Copies.areReachable(backend, inputs)) {
            matrices.multiply(backend, x, y);
            return;
        }
        Portion.forEach(backend, y, inputs, null, 1, portion -> {
            Operand<T> products = portion.roomFor(y);
            portion.of(matrices).multiply(backend, portion.of(x), products);
            portion.store(products, y);
        });
    }

    @Override
    final void requireUsable(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        requireReadable(backend, matrices, codes);
        List<Operand<T>> operands = matrices.operands();
        for (int k = 0; k < operands.size(); k++) {
            Arguments.disjoint("x", x, matrices.name(k), operands.get(k));
        }
    }

    @Override
    final boolean solveLine(Object x) {
        return matrices.solveLine(x);
    }

    @Override
    final void run(Backend backend, Transpose transpose, Operand<T> x, Buffer<Int32> codes) {
        List<Operand<T>> operands = matrices.operands();
        if (Copies.isReachable(backend, x) && Copies.areReachable(backend, operands)) {
            solve(backend, matrices, transpose, x, codes);
            return;
        }
        Portion.forEach(backend, x, operands, codes, 1, portion -> {
            Operand<T> lines = portion.of(x);
            solve(backend, portion.of(matrices), transpose, lines, portion.codes());
            portion.store(lines, x);
        });
    }

    private void solve(Backend backend, Matrices<T> reached, Transpose transpose, Operand<T> x, Buffer<Int32> codes) {
        if (transpose == Transpose.NONE) {
            reached.solve(backend, x, codes);
            return;
        }
        conjugateFor(backend, transpose, x);
        try (Copies copies = new Copies(backend)) {
            reached.transposed(copies).solve(backend, x, codes);
        } finally {
            conjugateFor(backend, transpose, x);
        }
    }
}
