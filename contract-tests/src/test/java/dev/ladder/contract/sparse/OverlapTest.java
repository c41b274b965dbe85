package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseLu;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Threads that refactor and solve with one object get an exception, or the solution for one of their matrices. */
class OverlapTest {
    private static final int WANTED_REFUSALS = 200;
    private static final int LEAST_SOLUTIONS = 50;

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

    private void race(Function<Triplets<Float64>, double[]> step) {
        AtomicInteger refusals = new AtomicInteger();
        AtomicInteger solutions = new AtomicInteger();
        Function<Triplets<Float64>, Runnable> loop = matrix -> () -> {
            for (int round = 0; round < 20_000; round++) {
                try {
                    double[] x = step.apply(matrix);
                    assertThat(matrices).anyMatch(either -> either.backwardError(x, b, Transpose.NONE) < 1e-14);
                    if (solutions.incrementAndGet() >= LEAST_SOLUTIONS && refusals.get() >= WANTED_REFUSALS) {
                        return;
                    }
                } catch (IllegalStateException refusal) {
                    assertThat(refusal).hasMessageContaining("another thread");
                    refusals.incrementAndGet();
                }
            }
        };
        CompletableFuture.allOf(Stream.of(0, 1)
                        .map(k -> CompletableFuture.runAsync(loop.apply(matrices.get(k)), Thread.ofPlatform()::start))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        assertThat(refusals).hasPositiveValue();
        assertThat(solutions).hasPositiveValue();
    }
}
