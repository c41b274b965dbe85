package dev.ladder.internal.front.sparse;

import dev.ladder.BatchStatus;
import dev.ladder.LinearSolver;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.internal.front.RightHandSides;

/** A batch's solves with refinement or without. */
public record BatchSolves<T extends Scalar>(SharedBatch<T> batch, boolean refined) implements LinearSolver<T> {
    @Override
    public int order() {
        return batch.order;
    }

    @Override
    public int count() {
        return batch.count;
    }

    @Override
    public ElementType<T> type() {
        return batch.type;
    }

    @Override
    public Layout vectorsLayout() {
        return batch.preferredLayout(batch.order);
    }

    @Override
    public void solveInPlace(double[] x, Transpose transpose) {
        RightHandSides.solveFromHost(batch.backend, Buffer.wrap(type(), x), b -> solveInPlace(b, transpose));
    }

    @Override
    public void solveInPlace(float[] x, Transpose transpose) {
        RightHandSides.solveFromHost(batch.backend, Buffer.wrap(type(), x), b -> solveInPlace(b, transpose));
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
