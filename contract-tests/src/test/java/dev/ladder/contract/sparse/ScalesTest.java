package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.Pivots;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import dev.ladder.sparse.SparseOrdering;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Units change neither an answer nor a verdict. */
class ScalesTest {
    private static final ElementType<Float64> DOUBLE = ElementType.FLOAT64;
    private static final SparseOptions NATURAL = SparseOptions.defaults().withOrdering(SparseOrdering.NATURAL);

    /** Solves after a first factorization, and after a refactorization with the pivots and scales of the identity. */
    private static <T extends Scalar> void assertSolution(Target target, Triplets<T> matrix, double[] b, double... x) {
        ElementType<T> type = matrix.type();
        Triplets<T> identity = matrix.with(IntStream.range(0, matrix.values().length)
                .mapToDouble(k -> matrix.pattern().row(k) == matrix.pattern().column(k) ? 1 : 0)
                .toArray());
        try (Context context = target.open()) {
            for (Triplets<T> first : List.of(matrix, identity)) {
                try (SparseLu<T> lu = SparseLu.factor(context, first.matrix())) {
                    lu.refactor(matrix.matrix());
                    assertThat(matrix.assertSolves(target, context, lu, b, Transpose.NONE))
                            .containsExactly(x, within(256 * type.epsilon()));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void rowsOfVeryDifferentSizesAreSolved(Target target) {
        assertSolution(
                target,
                Triplets.sparse(DOUBLE, -3, 3, 0, 2e20, -2e20, -3e20, 0, -2, -2),
                new double[] {3, -11e20, -10},
                1,
                2,
                3);
        assertSolution(target, Triplets.dense(DOUBLE, 2, 1e20, 1, 1), new double[] {7e19, 1}, 0.3, 0.7);
        assertSolution(
                target,
                Triplets.sparse(ElementType.FLOAT32, 1e30, -1e-16, 0, -1e-16, 2e-16, -1e-16, 0, -1e-16, 2e-16),
                new double[] {3e30, 0, 0},
                3,
                2,
                1);
        assertSolution(
                target, Triplets.dense(ElementType.FLOAT32, 2e-9, 1e-9, 1e30, 2e30), new double[] {3e-9, 3e30}, 1, 1);
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void wilkinsonsMatrixIsSolved(Target target) {
        double[] byRows = IntStream.range(0, 64 * 64)
                .mapToDouble(k -> k % 64 == 63 || k % 64 == k / 64 ? 1 : k % 64 < k / 64 ? -1 : 0)
                .toArray();
        Triplets<Float64> matrix = Triplets.sparse(DOUBLE, byRows);
        double[] ones = DoubleStream.generate(() -> 1).limit(64).toArray();
        assertSolution(target, matrix, matrix.times(ones, Transpose.NONE), ones);
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void theColumnsOfADominantMatrixMayHaveAnyUnits(Target target, ElementType<T> type) {
        Random random = new Random(1);
        try (Context context = target.open()) {
            for (int round = 0; round < 60; round++) {
                int spread = 1 + round % 10 * (type.isSinglePrecision() ? 3 : 20);
                Triplets<T> plain = Generated.scattered(random, type, random.nextInt(2, 60), 3);
                int[] exponents = random.ints(plain.order(), -spread, spread).toArray();
                Triplets<T> matrix = plain.with(IntStream.range(0, plain.values().length)
                        .mapToDouble(k -> Math.scalb(
                                plain.values()[k], exponents[plain.pattern().column(k / type.parts())]))
                        .toArray());
                double[] x = Numbers.random(random, type, plain.order());
                double[] b = plain.times(x, Transpose.NONE);
                for (SparseAnalysis analysis : List.of(
                        SparseAnalysis.forLu(matrix.matrix()),
                        SparseAnalysis.forLu(plain.matrix()),
                        SparseAnalysis.forLu(plain.pattern()))) {
                    try (SparseLu<T> lu = SparseLu.factor(context, matrix.matrix(), analysis)) {
                        double[] found = matrix.assertSolves(target, context, lu, b, Transpose.NONE);
                        Arrays.setAll(found, k -> Math.scalb(found[k], exponents[k / type.parts()]));
                        assertThat(Numbers.relativeError(found, x))
                                .as("round %d", round)
                                .isLessThan(256 * type.epsilon());
                    }
                }
            }
        }
    }

    /** [[2, 1, 0], [1, 3, 1], [0, 1, 2]] has the norm 5, the determinant 8, and an inverse of norm 1. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void queriesAreRightAtExtremeScales(Target target, ElementType<T> type) {
        Triplets<T> plain = Triplets.sparse(type, 2, 1, 0, 1, 3, 1, 0, 1, 2);
        double[] scales = type.isSinglePrecision() ? new double[] {1, 1e38, 1e-39} : new double[] {1, 5e307, 1e-310};
        double[] all = DoubleStream.of(scales)
                .flatMap(scale -> DoubleStream.of(plain.values()).map(value -> scale * value))
                .toArray();
        try (Context context = target.open()) {
            for (SparseFactorization<T> factors :
                    List.of(SparseLu.factor(context, plain.matrix()), SparseCholesky.factor(context, plain.matrix()))) {
                try (factors;
                        SparseBatch<T> batch = factors.batch(3);
                        BatchStatus status = context.newStatus(3);
                        Buffer<T> values = target.buffer(context, type, all)) {
                    batch.refactor(values.as(Layout.strided(7, 3)), status);
                    assertThat(status.allSucceeded()).isTrue();
                    for (int member = 0; member < 3; member++) {
                        factors.refactor(
                                Generated.scaled(plain, -1, -1, scales[member]).matrix());
                        double logarithm = Math.log(8) + 3 * Math.log(scales[member]);
                        assertThat(factors.conditionEstimate()).isCloseTo(5, withinPercentage(0.1));
                        assertThat(batch.conditionEstimate(member)).isCloseTo(5, withinPercentage(0.1));
                        assertThat(factors.determinant().logAbs()).isCloseTo(logarithm, within(1e-4));
                        assertThat(batch.determinant(member).logAbs()).isCloseTo(logarithm, within(1e-4));
                    }
                }
            }
        }
    }

    /** With the scales of the first matrix, the second row is small, and the growth in it does not show. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void growthUnderStaleScalesSpoilsNoQuery(Target target) {
        Triplets<Float64> first = Triplets.dense(DOUBLE, 4, 1, 1, 1, 4, 1, 1, 1, 4);
        for (double pivot : new double[] {1e-6, 1e-9, 1e-13, 1e-17}) {
            double t = 0x1p-70;
            Triplets<Float64> second =
                    Triplets.dense(DOUBLE, pivot, 0.7, 0.3, t, 0.1 * t, 0.9 * t, t, 1.3 * t, 0.2 * t);
            double determinant = pivot * (0.02 - 1.17) + 0.7 * 0.7 + 0.3 * 1.2;
            try (Context context = target.open();
                    SparseLu<Float64> lu =
                            SparseLu.factor(context, first.matrix(), SparseAnalysis.forLu(first.matrix(), NATURAL))) {
                lu.refactor(second.matrix());
                assertThat(lu.determinant().logAbs() - 2 * Math.log(t)).isCloseTo(Math.log(determinant), within(1e-12));
                assertThat(lu.determinant().signRe()).isEqualTo(1);
                assertThat(lu.conditionEstimate())
                        .isCloseTo(SparseLu.factor(second.matrix()).conditionEstimate(), withinPercentage(50));
                second.assertSolves(target, context, lu);
            }
        }
    }

    /** The old pivots pass the guard and the probe, but their scales of 2^-500 lose a small right-hand side. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void pivotsThatASolveFoundAreKept(Target target) {
        Triplets<Float64> first = Triplets.dense(DOUBLE, 0x1p500, 0x1p499, 0x1p500, 0x1p502);
        Triplets<Float64> second = Triplets.dense(DOUBLE, 0x1p-412, 0x1p-399, 0x1p-398, 0x1p-400);
        double[] b = {0x1p-700, 0x1p-701};
        try (Context context = target.open();
                SparseLu<Float64> lu =
                        SparseLu.factor(context, first.matrix(), SparseAnalysis.forLu(first.matrix(), NATURAL))) {
            assertThat(lu.refactor(second.matrix())).isEqualTo(Pivots.KEPT);
            second.assertSolves(target, context, lu, b, Transpose.NONE);
            assertThat(lu.refactor(second.matrix())).isEqualTo(Pivots.REPIVOTED);
            second.assertSolves(target, context, lu, b, Transpose.NONE);
            assertThat(lu.refactor(second.matrix())).isEqualTo(Pivots.KEPT);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aPenaltyDoesNotHideThatAMatrixIsUnsymmetric(Target target, ElementType<T> type) {
        Triplets<T> symmetric = Triplets.dense(type, 1e30, -1, 0, -1, 2, -1, 0, -1, 2);
        Triplets<T> unsymmetric = Triplets.dense(type, 1e30, 0, 0, -1, 2, -1, 0, -1, 2);
        try (Context context = target.open();
                SparseCholesky<T> cholesky = SparseCholesky.factor(context, symmetric.matrix());
                SparseBatch<T> batch = cholesky.batch(1);
                BatchStatus status = context.newStatus(1);
                Buffer<T> values = target.buffer(context, type, unsymmetric.values())) {
            batch.refactor(values.as(Layout.strided(9, 1)), status);
            assertThat(status.outcome(0)).isEqualTo(BatchStatus.Outcome.BREAKDOWN);
            assertThatThrownBy(() -> cholesky.refactor(values))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("(1, 0)");
            assertThatThrownBy(() -> SparseCholesky.factor(context, unsymmetric.matrix()))
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }

    /** With p = |a d| and q = |b c|, the radius for [[a, b], [c, d]] is (√p + √q)² / |a d - b c|. */
    @Test
    void theScaledConditionIsFoundWhereSignsLineUp() {
        Random random = new Random(3);
        for (int round = 0; round < 2000; round++) {
            double[] a = Numbers.random(random, DOUBLE, 4);
            double roots = Math.sqrt(Math.abs(a[0] * a[3])) + Math.sqrt(Math.abs(a[1] * a[2]));
            double radius = roots * roots / Math.abs(a[0] * a[3] - a[1] * a[2]);
            assertThat(SparseLu.factor(Triplets.dense(DOUBLE, a).matrix()).scaledConditionEstimate())
                    .as("round %d", round)
                    .isBetween(radius / 5, radius * 3);
        }
    }
}
