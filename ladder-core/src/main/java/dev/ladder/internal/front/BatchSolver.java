package dev.ladder.internal.front;

import dev.ladder.BatchStatus;
import dev.ladder.LinearSolver;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.memory.Memory;
import java.util.Objects;

/**
 * The solves of banded and block matrices and of their factors: checks, statuses and conjugation.
 *
 * @param <T> the scalar type
 */
public abstract sealed class BatchSolver<T extends Scalar> implements LinearSolver<T>
        permits MatrixSolver, FactoredSolver {
    abstract Matrices<T> matrices();

    /** Requires that what the solver reads is still there, and apart from what it writes. */
    abstract void requireUsable(Backend backend, Operand<T> x, Buffer<Int32> codes);

    /** Solves a checked problem that is not empty. */
    abstract void run(Backend backend, Transpose transpose, Operand<T> x, Buffer<Int32> codes);

    /**
     * A shortcut for one matrix and one right-hand side, which fills an array of the type's precision. It allocates no
     * status, and so declines misuse and failure.
     */
    abstract boolean solveLine(Object x);

    @Override
    public final int order() {
        return matrices().order();
    }

    @Override
    public final int count() {
        return matrices().count();
    }

    @Override
    public final ElementType<T> type() {
        return matrices().type();
    }

    @Override
    public Layout vectorsLayout() {
        return matrices().vectorsLayout();
    }

    @Override
    public void solveInPlace(double[] x, Transpose transpose) {
        if (!type().isSinglePrecision() && solveArray(x, x.length, transpose)) {
            return;
        }
        RightHandSides.solveFromHost(matrices().backend(), Buffer.wrap(type(), x), b -> solveInPlace(b, transpose));
    }

    @Override
    public void solveInPlace(float[] x, Transpose transpose) {
        if (type().isSinglePrecision() && solveArray(x, x.length, transpose)) {
            return;
        }
        RightHandSides.solveFromHost(matrices().backend(), Buffer.wrap(type(), x), b -> solveInPlace(b, transpose));
    }

    @Override
    public final void solveInPlace(Buffer<T> x, Transpose transpose) {
        if (!solveQuickly(x, transpose)) {
            LinearSolver.super.solveInPlace(x, transpose);
        }
    }

    @Override
    public final void solveInPlace(Buffer<T> x, Transpose transpose, BatchStatus status) {
        if (status.count() == 1
                && status.codes() instanceof Memory codes
                && codes.ints.length > 0
                && isWritable(codes)
                && solveQuickly(x, transpose)) {
            codes.setInteger(0, Codes.OK);
        } else {
            LinearSolver.super.solveInPlace(x, transpose, status);
        }
    }

    private boolean solveQuickly(Buffer<T> x, Transpose transpose) {
        if (!(x instanceof Memory line && x.type().equals(type()) && isWritable(line))) {
            return false;
        }
        int reals = line.doubles.length + line.floats.length;
        return reals == x.length() * x.type().parts()
                && solveArray(line.doubles.length > 0 ? line.doubles : line.floats, reals, transpose);
    }

    private boolean solveArray(Object x, int reals, Transpose transpose) {
        return transpose == Transpose.NONE
                && count() == 1
                && reals > 0
                && reals == (long) order() * type().parts()
                && solveLine(x);
    }

    private static boolean isWritable(Memory memory) {
        return memory.isOpen() && memory.isWritable();
    }

    @Override
    public final void solveInPlace(Operand<T> x, Transpose transpose) {
        Backend backend = matrices().backend();
        try (BatchStatus status = Statuses.allocate(backend, count())) {
            solveOn(backend, x, transpose, status);
            if (!status.allSucceeded()) {
                throw BatchFailures.ofSolve(backend, status, matrices().mode(), x);
            }
        }
    }

    @Override
    public final void solveInPlace(Operand<T> x, Transpose transpose, BatchStatus status) {
        solveOn(matrices().backend(), x, transpose, status);
    }

    private void solveOn(Backend backend, Operand<T> x, Transpose transpose, BatchStatus status) {
        Objects.requireNonNull(transpose, "transpose");
        Buffer<Int32> codes = RightHandSides.check(backend, type(), order(), count(), x, status);
        requireUsable(backend, x, codes);
        if (x.isEmpty()) {
            Statuses.clear(codes);
        } else {
            run(backend, transpose, x, codes);
        }
    }

    /** Serves before and after a transposed solve, because Aᴴ x = b is Aᵀ conj(x) = conj(b). */
    static <T> void conjugateFor(Backend backend, Transpose transpose, Operand<T> x) {
        if (transpose == Transpose.CONJUGATE_TRANSPOSE && x.type().isComplex()) {
            backend.copy(x, x, true);
        }
    }
}
