package dev.ladder.contract.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.contract.block.Rig.Result;
import dev.ladder.contract.block.Rig.Route;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Codes;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Systems so long that several thread blocks of a GPU share each of them. */
class BlockLongTest {
    private static final List<Route> PIVOTING = List.of(Route.PIVOTED, Route.PIVOTED_FACTORS);
    private static final List<Route> UNPIVOTED = List.of(Route.UNPIVOTED, Route.UNPIVOTED_FACTORS);
    private static final int SIZE = 3;
    private static final int BLOCKS = 454;

    private final Random random = new Random(1);

    private static <T extends Scalar> Batch<T> zeros(ElementType<T> type, int count) {
        return new Batch<>(type, SIZE, BLOCKS, count);
    }

    /** Returns the largest residual of a row, beside the row's own terms. */
    private static double error(Batch<?> batch, int member, Dense x, Dense b) {
        double largest = 0;
        for (int k = 0; k < BLOCKS; k++) {
            int beside = member * (BLOCKS - 1) + k;
            Dense row = new Dense(SIZE, 3 * SIZE);
            row.put(0, 0, k > 0 ? batch.block(batch.lower, beside - 1) : new Dense(0, 0));
            row.put(0, SIZE, batch.block(batch.diagonal, member * BLOCKS + k));
            row.put(0, 2 * SIZE, k < BLOCKS - 1 ? batch.block(batch.upper, beside) : new Dense(0, 0));
            for (int i = 0; i < SIZE; i++) {
                double re = b.re[k * SIZE + i][0];
                double im = b.im[k * SIZE + i][0];
                double terms = Math.hypot(re, im);
                for (int j = 0; j < 3 * SIZE; j++) {
                    int unknown = Math.clamp((k - 1L) * SIZE + j, 0, batch.order - 1);
                    re -= row.re[i][j] * x.re[unknown][0] - row.im[i][j] * x.im[unknown][0];
                    im -= row.re[i][j] * x.im[unknown][0] + row.im[i][j] * x.re[unknown][0];
                    terms += Math.hypot(row.re[i][j], row.im[i][j]) * Math.hypot(x.re[unknown][0], x.im[unknown][0]);
                }
                largest = Math.max(largest, Math.hypot(re, im) / terms);
            }
        }
        return largest;
    }

    private void assertSolves(Rig rig, List<Route> routes, Batch<?> batch, int power) {
        double[] b = Numbers.random(random, batch.type, batch.order * batch.count);
        Arrays.setAll(b, k -> Math.scalb(b[k], power));
        for (Route route : routes) {
            Result result = rig.solve(route, batch, 1, b);
            assertThat(result.codes()).as("%s", route).containsOnly(Codes.OK);
            for (int member = 0; member < batch.count; member++) {
                assertThat(error(batch, member, batch.sides(result.x(), 1, member), batch.sides(b, 1, member)))
                        .as("%s, member %d", route, member)
                        .isLessThan(200 * batch.type.epsilon());
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void dominantAndDefinite(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target, () -> Arrangement.any(random))) {
            for (List<Route> routes : List.of(PIVOTING, UNPIVOTED)) {
                assertSolves(rig, routes, zeros(type, 2).dominant(random), 0);
                assertSolves(rig, routes, zeros(type, 1).dominant(random), type.isSinglePrecision() ? -90 : 900);
                assertSolves(rig, routes, zeros(type, 1).poisson(), 0);
                assertSolves(rig, routes, zeros(type, 1).smoother(random), 0);
            }
        }
    }

    /** The second matrix needs exchanges within a block, and the third between block rows. */
    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void general(Target target) {
        Batch<?> batch = zeros(ElementType.FLOAT64, 3).general(random);
        batch.set(1, 0, 0, 0, 0);
        for (int i = 0; i < SIZE; i++) {
            batch.set(2, i, 0, 0, 0);
        }
        try (Rig rig = new Rig(target, () -> Arrangement.PADDED)) {
            assertSolves(rig, PIVOTING, batch, 0);
        }
    }

    /** The second matrix has columns in other units, so that it is not dominant. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void singularMatricesAreRefused(Target target) {
        Batch<?> batch = zeros(ElementType.FLOAT64, 2);
        batch.laplacian(0, 0, random);
        batch.laplacian(1, 0, random);
        batch.scale(1, i -> 10 * (i % 5), j -> j % 4);
        double[] b = Numbers.random(random, batch.type, 2 * batch.order);
        try (Rig rig = new Rig(target)) {
            for (Route route : PIVOTING) {
                Result result = rig.solve(route, batch, 1, b);
                assertThat(Arrays.stream(result.codes())).allMatch(code -> code > 0);
                assertThat(Arrays.stream(result.x())).allMatch(entry -> entry.isNaN());
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aSideThatIsNotFiniteSpoilsOnlyItself(Target target) {
        try (Rig rig = new Rig(target)) {
            for (Batch<?> batch : List.of(
                    zeros(ElementType.FLOAT64, 1).dominant(random),
                    zeros(ElementType.FLOAT64, 1).smoother(random))) {
                double[] b = Numbers.random(random, batch.type, 2 * batch.order);
                b[b.length - 2] = Double.NaN;
                Result result = rig.solve(Route.PIVOTED, batch, 2, b);
                assertThat(result.codes()).containsExactly(Codes.NOT_FINITE);
                assertThat(error(batch, 0, batch.sides(result.x(), 1, 0), batch.sides(b, 1, 0)))
                        .isLessThan(200 * batch.type.epsilon());
                assertThat(Arrays.stream(result.x(), batch.order, b.length)).allMatch(entry -> entry.isNaN());
            }
        }
    }
}
