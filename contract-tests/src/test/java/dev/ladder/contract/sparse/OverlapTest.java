package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Overlaps;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseLu;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Threads that refactor and solve with one object get an exception, or the solution for one of their matrices. */
class OverlapTest {
    private static final int ROUNDS = 200;

    private final Random random = new Random(2);
    private final Triplets<Float64> first = Generated.mesh(random, ElementType.FLOAT64, 20, 2, 1);
    private final List<Triplets<Float64>> matrices = List.of(first, Generated.nudged(random, first));
    private final double[] b = Numbers.random(random, ElementType.FLOAT64, first.order());

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aFactorization(Target target) {
        try (Context context = target.open();
                SparseLu<Float64> lu = SparseLu.factor(context, first.matrix())) {
            race(matrix -> {
                lu.refactor(matrix.values());
                return lu.solve(b);
            });
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aBatch(Target target) {
        try (Context context = target.open();
                SparseLu<Float64> lu = SparseLu.factor(context, first.matrix());
                SparseBatch<Float64> batch = lu.batch(1)) {
            race(matrix -> {
                try (BatchStatus status = context.newStatus(1);
                        Buffer<Float64> values = target.buffer(context, lu.type(), matrix.values());
                        Buffer<Float64> x = target.buffer(context, lu.type(), b.clone())) {
                    batch.refactor(values.as(Layout.strided(matrix.values().length, 1)), status);
                    batch.solveInPlace(x.as(Layout.strided(b.length, 1)), status);
                    return Numbers.read(x);
                }
            });
        }
    }

    /** Heavy fill and many columns, so that the calls run as kernels. */
    @Test
    void aCallThatOverlapsAChangeIsRefused() {
        Triplets<Float64> matrix = Generated.mesh(random, ElementType.FLOAT64, 6, 3, 3);
        int order = matrix.order();
        double[] side = Numbers.random(random, matrix.type(), order);
        try (Context context = Context.cpu(2);
                SparseLu<Float64> lu = SparseLu.factor(context, matrix.matrix())) {
            Operand<Float64> x = context.allocate(lu.type(), 100L * order).as(Layout.matrix(order, 100));
            Runnable refactor = () -> lu.refactor(matrix.values());
            Overlaps.assertSecondIsRefused(context, refactor, refactor);
            Overlaps.assertSecondIsRefused(context, refactor, () -> lu.solve(side));
            Overlaps.assertSecondIsRefused(context, () -> lu.solveInPlace(x), refactor);
            matrix.assertSolved(lu.solve(side), side, Transpose.NONE);
        }
    }

    @Test
    void anyTwoCallsOnABatchAreKeptApart() {
        int count = 64;
        try (Context context = Context.cpu(2);
                SparseLu<Float64> lu = SparseLu.factor(context, first.matrix());
                SparseBatch<Float64> batch = lu.batch(count)) {
            BatchStatus status = context.newStatus(count);
            Operand<Float64> values = Buffer.wrap(first.values())
                    .as(Layout.vector(first.values().length).batched(count, 0));
            Operand<Float64> x = Buffer.wrap(new double[count * b.length]).as(batch.vectorsLayout());
            List<Runnable> calls = List.of(() -> batch.refactor(values, status), () -> batch.solveInPlace(x, status));
            for (Runnable running : calls) {
                calls.forEach(other -> Overlaps.assertSecondIsRefused(context, running, other));
            }
        }
    }

    /** Whether calls overlap here is up to the scheduler, so only what holds either way is checked. */
    private void race(Function<Triplets<Float64>, double[]> step) {
        Function<Triplets<Float64>, Runnable> loop = matrix -> () -> {
            for (int round = 0; round < ROUNDS; round++) {
                try {
                    double[] x = step.apply(matrix);
                    assertThat(matrices).anyMatch(either -> either.backwardError(x, b, Transpose.NONE) < 1e-14);
                } catch (IllegalStateException refusal) {
                    assertThat(refusal).hasMessageContaining("another thread");
                }
            }
        };
        CompletableFuture.allOf(Stream.of(0, 1)
                        .map(k -> CompletableFuture.runAsync(loop.apply(matrices.get(k)), Thread.ofPlatform()::start))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        first.assertSolved(step.apply(first), b, Transpose.NONE);
    }
}
