package dev.ladder.contract.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.contract.block.Rig.Result;
import dev.ladder.contract.block.Rig.Route;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each member reports, and the inputs that break other solvers. */
class BlockStatusTest {
    private static final int NOT_FINITE = -2;

    private static <T extends Scalar> Batch<T> repeated(ElementType<T> type, int size, int count, double[][] rows) {
        Batch<T> batch = new Batch<>(type, size, rows.length / size, count);
        for (int member = 0; member < count; member++) {
            for (int i = 0; i < rows.length; i++) {
                for (int j = 0; j < rows.length; j++) {
                    batch.set(member, i, j, rows[i][j], 0);
                }
            }
        }
        return batch;
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void needsExchangesInsideABlock(Target target, ElementType<T> type) {
        Batch<T> batch = repeated(type, 2, 1, new double[][] {{0, 2, 1, 0}, {3, 0, 0, 1}, {1, 0, 4, 1}, {0, 1, 1, 5}});
        try (Rig rig = new Rig(target)) {
            for (Route route : Route.values()) {
                Result result = rig.solve(route, batch, 1, new double[] {7, 7, 17, 25});
                assertThat(result.codes()).containsExactly(route.pivots() ? 0 : 1);
                if (route.pivots()) {
                    assertThat(Numbers.relativeError(result.x(), new double[] {1, 2, 3, 4}))
                            .isLessThan(2 * type.epsilon());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aTinyPivotIsPassedOver(Target target) {
        double[][] rows = {{0x1p-60, 1, 0, 0}, {2, 1, 3, 0}, {0, 1, 0, 2}, {0, 0, 1, 3}};
        try (Rig rig = new Rig(target)) {
            for (int size : new int[] {1, 2, 4}) {
                Result result = rig.solve(
                        Route.PIVOTED, repeated(ElementType.FLOAT64, size, 1, rows), 1, new double[] {2, 13, 10, 15});
                assertThat(Numbers.relativeError(result.x(), new double[] {1, 2, 3, 4}))
                        .isLessThan(1e-15);
            }
        }
    }

    /** u'' = 0 on a graded grid, with u = 1 at both ends by a penalty. Plain partial pivoting loses every digit. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void penaltyRowsAreNotChosenForTheirScale(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            for (int[] shape : new int[][] {{1, 12, 1}, {3, 8, 9}, {17, 2, 1}}) {
                Batch<T> batch = new Batch<>(type, shape[0], shape[1], shape[2]);
                int n = batch.order;
                double[] b = new double[n * batch.count * type.parts()];
                double[] ones = new double[b.length];
                for (int row = 0; row < n * batch.count; row++) {
                    int i = row % n;
                    double penalty = i == 0 || i == n - 1 ? 0x1p120 : 0;
                    double weight = Math.scalb(1.0, 2 * i);
                    batch.set(row / n, i, Math.max(i - 1, 0), -weight, 0);
                    batch.set(row / n, i, Math.min(i + 1, n - 1), -2 * weight, 0);
                    batch.set(row / n, i, i, 3 * weight + penalty, 0);
                    b[row * type.parts()] = penalty;
                    ones[row * type.parts()] = 1;
                }
                assertThat(Numbers.relativeError(
                                rig.solve(Route.PIVOTED, batch, 1, b).x(), ones))
                        .as("%s", batch)
                        .isLessThan(n * 4 * type.epsilon());
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void dominantMatricesStayAccurateInAnyUnits(Target target, ElementType<T> type) {
        Random random = new Random(4);
        try (Rig rig = new Rig(target)) {
            for (int[] shape : new int[][] {{3, 12, 9}, {17, 3, 1}}) {
                assertUnitsDoNotMatter(rig, new Batch<>(type, shape[0], shape[1], shape[2]), 1, 0, random);
                assertUnitsDoNotMatter(rig, new Batch<>(type, shape[0], shape[1], shape[2]), 0, 1, random);
            }
        }
    }

    /** Scales equations and unknowns by random powers of two, raised to these exponents. */
    private static <T extends Scalar> void assertUnitsDoNotMatter(
            Rig rig, Batch<T> batch, int equations, int unknowns, Random random) {
        int n = batch.order;
        int parts = batch.type.parts();
        int[] powers = random.ints(n, -30, 30).toArray();
        double[] b = Numbers.random(random, batch.type, n * batch.count);
        double[] scaledB = new double[b.length];
        Arrays.setAll(scaledB, k -> Math.scalb(b[k], equations * powers[k / parts % n]));
        batch.dominant(random);
        Dense[] expected = new Dense[batch.count];
        for (int member = 0; member < batch.count; member++) {
            Dense matrix = batch.dense(member);
            expected[member] = matrix.solve(batch.sides(b, 1, member));
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) {
                    double scale = Math.scalb(1.0, equations * powers[i] + unknowns * powers[j]);
                    batch.set(member, i, j, scale * matrix.re[i][j], scale * matrix.im[i][j]);
                }
            }
        }
        double[] x = rig.solve(Route.PIVOTED, batch, 1, scaledB).x();
        Arrays.setAll(x, k -> Math.scalb(x[k], unknowns * powers[k / parts % n]));
        for (int member = 0; member < batch.count; member++) {
            assertThat(Numbers.relativeError(batch.sides(x, 1, member).packed(parts), expected[member].packed(parts)))
                    .isLessThan(8 * batch.type.epsilon());
        }
    }

    /** The first step fills the small second row with large entries, so that its tiny pivot must be passed over. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aRowThatGrewIsJudgedAtItsNewScale(Target target) {
        double tiny = 0x1p-40;
        double[][] rows = {{1.1 * tiny, 0, 0.7}, {tiny, 0.9 * tiny, 0}, {0, 0.3, 1}};
        double[] b = {0.7, 0.1 * tiny, 1.3};
        try (Rig rig = new Rig(target)) {
            Batch<Float64> batch = repeated(ElementType.FLOAT64, 3, 1, rows);
            Dense x = batch.sides(rig.solve(Route.PIVOTED, batch, 1, b).x(), 1, 0);
            assertThat(batch.dense(0).backwardError(x, batch.sides(b, 1, 0))).isLessThan(1e-15);
        }
    }

    /** 49 times its rounded reciprocal is not 1. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void equalRowsAreSingular(Target target) {
        try (Rig rig = new Rig(target)) {
            for (Route route : Route.values()) {
                for (int size = 1; size <= 2; size++) {
                    Batch<Float64> batch = repeated(ElementType.FLOAT64, size, 5, new double[][] {{49, 49}, {49, 49}});
                    assertThat(rig.solve(route, batch, 1, new double[10]).codes())
                            .containsOnly(2);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void failuresStayInTheirMembers(Target target, ElementType<T> type) {
        Random random = new Random(1);
        try (Rig rig = new Rig(target)) {
            for (int[] shape : new int[][] {{1, 5}, {3, 4}, {4, 19}, {17, 3}, {33, 2}}) {
                Batch<T> batch = new Batch<>(type, shape[0], shape[1], 9).dominant(random);
                int n = batch.order;
                double[] b = Numbers.random(random, type, n * 2 * 9);
                batch.zeroColumn(1, n - 1);
                batch.zeroColumn(2, n / 2);
                batch.zeroColumn(2, n - 1);
                batch.set(4, 0, 2 * batch.size - 1, Double.NaN, 0);
                batch.set(5, n - 1, n - 1, Double.POSITIVE_INFINITY, 0);
                batch.set(6, n - 1, n - 1 - batch.size, Double.NaN, 0);
                b[(8 * 2 * n - 1) * type.parts()] = Double.NEGATIVE_INFINITY;
                for (Route route : Route.values()) {
                    Result result = rig.solve(route, batch, 2, b);
                    assertThat(result.codes())
                            .as("%s, %s", route, batch)
                            .containsExactly(0, n, n / 2 + 1, 0, NOT_FINITE, NOT_FINITE, NOT_FINITE, NOT_FINITE, 0);
                    for (int sound : new int[] {0, 3, 8}) {
                        assertThat(batch.dense(sound)
                                        .backwardError(batch.sides(result.x(), 2, sound), batch.sides(b, 2, sound)))
                                .isLessThan(8 * type.epsilon());
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void anUnusablePivotIsReportedInEveryColumn(Target target, ElementType<T> type) {
        Random random = new Random(5);
        Batch<T> batch = new Batch<>(type, 10, 1, 30).dominant(random);
        int[] expected = new int[batch.count];
        for (int j = 0; j < batch.order; j++) {
            double[] pivots = {0, Double.POSITIVE_INFINITY, type.isSinglePrecision() ? 0x1p-140 : 0x1p-1060};
            for (int kind = 0; kind < pivots.length; kind++) {
                int member = kind * batch.order + j;
                batch.zeroColumn(member, j);
                batch.set(member, j, j, pivots[kind], 0);
                expected[member] = kind == 0 ? j + 1 : NOT_FINITE;
            }
        }
        double[] b = Numbers.random(random, type, batch.order * batch.count);
        try (Rig rig = new Rig(target)) {
            for (Route route : Route.values()) {
                assertThat(rig.solve(route, batch, 1, b).codes())
                        .as("%s", route)
                        .isEqualTo(expected);
            }
        }
    }

    /** Whether their pivots cancel to exactly zero depends on the order of rounding, and only unpivoted calls ask that. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void laplaciansAreRefusedOrFareAsOnTheScalarBackEnd(Target target, ElementType<T> type) {
        Random random = new Random(2);
        try (Rig rig = new Rig(target);
                Rig scalar = new Rig(Target.SCALAR)) {
            for (int[] shape : new int[][] {{2, 3}, {3, 17}, {8, 3}, {17, 2}, {33, 2}}) {
                Batch<T> batch = new Batch<>(type, shape[0], shape[1], shape[0] < 17 ? 24 : 6);
                for (int member = 0; member < batch.count; member++) {
                    batch.laplacian(member, 0, random);
                }
                double[] b = new double[batch.order * batch.count * type.parts()];
                assertThat(Arrays.stream(rig.solve(Route.PIVOTED, batch, 1, b).codes()))
                        .as("%s", batch)
                        .allMatch(code -> code > 0);
                for (Route route : new Route[] {Route.UNPIVOTED, Route.THOMAS}) {
                    assertThat(rig.solve(route, batch, 1, b).codes())
                            .as("%s, %s", route, batch)
                            .isEqualTo(scalar.solve(route, batch, 1, b).codes());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void emptyProblemsSucceed(Target target) {
        Random random = new Random(3);
        try (Rig rig = new Rig(target)) {
            for (Route route : Route.values()) {
                for (int[] sizes : new int[][] {{0, 1, 1, 1}, {1, 0, 1, 1}, {1, 1, 0, 1}, {1, 1, 1, 0}}) {
                    Batch<Float64> batch = new Batch<>(ElementType.FLOAT64, sizes[0], sizes[1], sizes[2]);
                    BlockSolveTest.assertSolves(rig, route, batch.dominant(random), sizes[3], random);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void moreColumnsAndSystemsThanAGridDimensionHolds(Target target) {
        int many = 70_000;
        double[][] rows = {{3, 1}, {2, 5}};
        double[] b = new double[2 * many];
        double[] expected = new double[2 * many];
        Arrays.setAll(b, i -> i % 2 == 0 ? 3 * (i / 2) + 1 : 2 * (i / 2) + 5);
        Arrays.setAll(expected, i -> i % 2 == 0 ? i / 2 : 1);
        try (Rig rig = new Rig(target)) {
            for (Route route : new Route[] {Route.PIVOTED, Route.THOMAS}) {
                Result columns = rig.solve(route, repeated(ElementType.FLOAT64, 1, 1, rows), many, b);
                Result systems = rig.solve(route, repeated(ElementType.FLOAT64, 1, many, rows), 1, b);
                assertThat(Numbers.relativeError(columns.x(), expected)).isLessThan(1e-15);
                assertThat(Numbers.relativeError(systems.x(), expected)).isLessThan(1e-15);
            }
        }
    }
}
