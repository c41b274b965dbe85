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
import java.util.stream.IntStream;

/** A batch in its preferred layout. Member m is the problem's matrix times 1 + m / 1024. */
final class Batch implements AutoCloseable {
    static final int COUNT = 64;

    private final Problem problem;
    private final SparseBatch<Float64> batch;
    private final Operand<Float64> values;
    private final BatchStatus status;

    Batch(Context context, Problem problem) {
        this.problem = problem;
        try (SparseLu<Float64> lu = SparseLu.factor(context, problem.matrix())) {
            batch = lu.batch(COUNT);
        }
        values = spread(problem.values(), batch.valuesLayout());
        status = context.newStatus(COUNT);
    }

    private static Operand<Float64> spread(double[] vector, Layout layout) {
        double[] spread = new double[vector.length * COUNT];
        for (int member = 0; member < COUNT; member++) {
            long offset = layout.offset(member);
            for (int k = 0; k < vector.length; k++) {
                spread[(int) (offset + k * layout.increment())] = vector[k] * (1 + member / 1024.0);
            }
        }
        return Buffer.wrap(spread).as(layout);
    }

    void refactor() {
        batch.refactor(values, status);
    }

    /** Throws unless every member kept the pivots, and the last solves its system. */
    void check() {
        Layout layout = batch.vectorsLayout();
        Operand<Float64> x = spread(problem.b(), layout);
        batch.solveInPlace(x, status);
        if (IntStream.range(0, COUNT).anyMatch(member -> status.outcome(member) != BatchStatus.Outcome.OK)) {
            throw new IllegalStateException("a member of " + problem.name() + " did not keep its pivots");
        }
        double[] all = x.buffer(0).toDoubleArray();
        double[] last = new double[problem.order()];
        Arrays.setAll(last, k -> all[(int) (layout.offset(COUNT - 1) + k * layout.increment())]);
        problem.check("the batch", last, SparseSuite.REFINED);
    }

    @Override
    public void close() {
        batch.close();
    }
}
