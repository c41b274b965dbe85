package dev.ladder.sparse;

import dev.ladder.BatchStatus;
import dev.ladder.LinearSolver;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.front.RightHandSides;

/** A batch's solves with refinement on or off, whatever its options say. */
record BatchSolves<T extends Scalar>(Backend backend, SparseBatch<T> batch, boolean refined)
        implements LinearSolver<T> {
    @Override
    public int order() {
        return batch.order();
    }

    @Override
    public int count() {
        return batch.count();
    }

    @Override
    public ElementType<T> type() {
        return batch.type();
    }

    @Override
    public Layout vectorsLayout() {
        return batch.vectorsLayout();
    }

    @Override
    public void solveInPlace(double[] x, Transpose transpose) {
        RightHandSides.solveFromHost(backend, Buffer.wrap(type(), x), b -> solveInPlace(b, transpose));
    }

    @Override
    public void solveInPlace(float[] x, Transpose transpose) {
        RightHandSides.solveFromHost(backend, Buffer.wrap(type(), x), b -> solveInPlace(b, transpose));
    }

    @Override
    public void solveInPlace(Operand<T> x, Transpose transpose) {
        batch.solveOrThrow(x, transpose, refined);
    }

    @Override
    public void solveInPlace(Operand<T> x, Transpose transpose, BatchStatus status) {
        batch.solveAndReport(x, transpose, status, refined);
    }
}
