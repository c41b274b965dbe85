package dev.ladder.benchmarks.sparse;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseLu;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A batch in its preferred layout. Each member is the problem's matrix with changes of its own to all values. */
final class Batch implements AutoCloseable {
    static final int COUNT = 64;

    private final Problem problem;
    private final SparseBatch<Float64> batch;
    private final Operand<Float64> values;
    private final Operand<Float64> otherValues;
    private final Operand<Float64> b;
    private final Operand<Float64> x;
    private final BatchStatus status;
    private int turn;

    Batch(Context context, Problem problem) {
        this.problem = problem;
        try (SparseLu<Float64> lu = SparseLu.factor(context, problem.matrix())) {
            batch = lu.batch(COUNT);
        }
        values = spread(member -> problem.changed(member).values(), batch.valuesLayout());
        otherValues = spread(member -> problem.changed(COUNT + member).values(), batch.valuesLayout());
        b = spread(_ -> problem.b(), batch.vectorsLayout());
        x = spread(_ -> problem.b(), batch.vectorsLayout());
        status = context.newStatus(COUNT);
    }

    private static Operand<Float64> spread(IntFunction<double[]> vectors, Layout layout) {
        double[] spread = new double[layout.rows() * COUNT];
        for (int member = 0; member < COUNT; member++) {
            double[] vector = vectors.apply(member);
            long offset = layout.offset(member);
            for (int k = 0; k < vector.length; k++) {
                spread[(int) (offset + k * layout.increment())] = vector[k];
            }
        }
        return Buffer.wrap(spread).as(layout);
    }

    void refactor() {
        batch.refactor(values, status);
    }

    /** Refactors the members from other values than the last, and solves each. */
    void step() {
        turn = 1 - turn;
        batch.refactor(turn == 0 ? values : otherValues, status);
        x.buffer(0).copyFrom(b.buffer(0));
        batch.solveInPlace(x, status);
    }

    /** Throws unless every member keeps the pivots, and the last solves its system. */
    void check() {
        turn = 1;
        step();
        if (IntStream.range(0, COUNT).anyMatch(member -> status.outcome(member) != BatchStatus.Outcome.OK)) {
            throw new IllegalStateException("a member of " + problem.name() + " did not keep its pivots");
        }
        Layout layout = batch.vectorsLayout();
        double[] all = x.buffer(0).toDoubleArray();
        double[] last = new double[problem.order()];
        Arrays.setAll(last, k -> all[(int) (layout.offset(COUNT - 1) + k * layout.increment())]);
        problem.changed(COUNT - 1).check("the batch", last, SparseSuite.REFINED);
    }

    @Override
    public void close() {
        batch.close();
    }
}
