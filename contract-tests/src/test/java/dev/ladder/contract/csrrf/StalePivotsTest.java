package dev.ladder.contract.csrrf;

import static dev.ladder.contract.support.Numbers.read;
import static dev.ladder.contract.support.Numbers.relativeError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ladder.BatchStatus;
import dev.ladder.BatchStatus.Outcome;
import dev.ladder.BreakdownException;
import dev.ladder.BreakdownException.Reason;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.sparse.CsrFactors;
import dev.ladder.sparse.CsrMatrix;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Given pivots that no longer suit the values, and matrices that are singular without a zero pivot. */
class StalePivotsTest {
    private final Random random = new Random(14);

    /** A complex matrix is the real one times i, unless it is for Cholesky. */
    private static Rows rows(ElementType<?> type, double[][] a, boolean cholesky) {
        return Rows.of(a.length, (i, j) -> {
            double[] entry = new double[type.parts()];
            entry[cholesky ? 0 : type.parts() - 1] = a[i][j];
            return a[i][j] == 0 ? null : entry;
        });
    }

    private static Rows room(ElementType<?> type, int order, int halfBandwidth) {
        return Rows.of(order, (i, j) -> Math.abs(i - j) <= halfBandwidth ? new double[type.parts()] : null);
    }

    private double[][] withScaledRows(double[][] a, int exponent) {
        double[][] scaled = new double[a.length][];
        for (int i = 0; i < a.length; i++) {
            double scale = Math.scalb(1.0, random.nextInt(-exponent, exponent + 1));
            scaled[i] = DoubleStream.of(a[i]).map(entry -> entry * scale).toArray();
        }
        return scaled;
    }

    private static <T extends Scalar> Outcome outcome(Workshop<T> shop, CsrFactors<T> factors, Rows a) {
        try (BatchStatus status = shop.context.newStatus(1)) {
            factors.refactorIncomplete(shop.matrix(a), status);
            return status.outcome(0);
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aStalePivotFailsAndASoundOnePassesInAnyUnits(Target target, ElementType<T> type) {
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            CsrFactors<T> factors = CsrFactors.lu(shop.context, shop.matrix(room(type, 3, 2)), null, null);
            for (int trial = 0; trial < 20; trial++) {
                for (double pivot : new double[] {4, 0x1p-60, 0x1p-30, 0x1p-24, 0x1p-7, 0}) {
                    double[][] a = withScaledRows(new double[][] {{pivot, 1, 2}, {1, 5, 1}, {2, 1, 6}}, trial);
                    assertThat(outcome(shop, factors, rows(type, a, false)))
                            .as("pivot %s", pivot)
                            .isEqualTo(pivot == 0 ? Outcome.BREAKDOWN : pivot < 1e-3 ? Outcome.INACCURATE : Outcome.OK);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void aSolveAfterAFailureThrowsOrGivesNaN(Target target, ElementType<T> type) {
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            CsrMatrix<T> t = shop.matrix(Rows.full(3));
            CsrFactors<T> factors = CsrFactors.lu(shop.context, t, null, null);
            Rows stale = Rows.of(new double[][] {{0x1p-30, 1, 2}, {1, 5, 1}, {2, 1, 6}});
            assertThat(assertThrows(BreakdownException.class, () -> factors.refactor(shop.matrix(stale)))
                            .reason())
                    .isEqualTo(Reason.INACCURATE);
            assertThatIllegalStateException().isThrownBy(() -> shop.solve(factors, Layout.vector(3), 8, 14, 22));
            factors.rebind(t, null, null);
            assertAllNaN(shop.solve(factors, Layout.vector(3), 8, 14, 22));

            factors.refactor(shop.matrix(Rows.of(new double[][] {{4, 1, 2}, {1, 5, 1}, {2, 1, 6}})));
            assertThat(relativeError(shop.solve(factors, Layout.vector(3), 12, 14, 22), new double[] {1, 2, 3}))
                    .isLessThan(4 * type.epsilon());
            assertThat(outcome(shop, factors, stale)).isEqualTo(Outcome.INACCURATE);
            assertAllNaN(read(t.values()));
            assertAllNaN(shop.solve(factors, Layout.matrix(3, 2), 8, 14, 22, 0, 0, 0));
        }
    }

    private static void assertAllNaN(double[] numbers) {
        assertThat(DoubleStream.of(numbers).boxed()).isNotEmpty().allMatch(number -> number.isNaN());
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void growthAndUnderflowFail(Target target, ElementType<T> type) {
        int order = 40;
        double[][] wilkinson = new double[order][order];
        for (int i = 0; i < order; i++) {
            Arrays.fill(wilkinson[i], 0, i, -1);
            wilkinson[i][i] = 1;
            wilkinson[i][order - 1] = 1;
        }
        double large = type.isSinglePrecision() ? 1e30 : 1e200;
        double small = type.isSinglePrecision() ? 1e-16 : 1e-200;
        double[][] underflowing = {{large, -small, 0}, {-small, 2 * small, -small}, {0, -small, 2 * small}};
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            for (double[][] a : new double[][][] {wilkinson, underflowing, {{2, 1e20}, {1, 1}}}) {
                CsrFactors<T> factors = CsrFactors.lu(shop.context, shop.matrix(Rows.full(a.length)), null, null);
                assertThat(outcome(shop, factors, Rows.of(a))).isEqualTo(Outcome.INACCURATE);
            }
        }
    }

    /** Returns the Laplacian of a grid, with integer weights so that its rows sum to exactly zero. */
    private double[][] laplacian(int width, int height, int bits) {
        int order = width * height;
        double[][] a = new double[order][order];
        for (int i = 0; i < order; i++) {
            for (int j : new int[] {i % width > 0 ? i - 1 : -1, i - width}) {
                if (j >= 0) {
                    double weight = random.nextInt(1, 8) << random.nextInt(bits + 1);
                    a[i][j] = -weight;
                    a[j][i] = -weight;
                    a[i][i] += weight;
                    a[j][j] += weight;
                }
            }
        }
        return a;
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aLaplacianFailsUntilItIsGrounded(Target target, ElementType<T> type) {
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            for (int width : new int[] {2, 3, 5, 12}) {
                Rows room = room(type, width * width, width);
                CsrFactors<T> lu = CsrFactors.lu(shop.context, shop.matrix(room), null, null);
                CsrFactors<T> cholesky = CsrFactors.cholesky(shop.context, shop.matrix(room), null);
                for (int trial = 0; trial < 30; trial++) {
                    int bits = trial % 15;
                    double[][] a = laplacian(width, width, bits);
                    for (Outcome expected : new Outcome[] {Outcome.BREAKDOWN, Outcome.OK}) {
                        assertThat(outcome(shop, lu, rows(type, withScaledRows(a, 30), false)))
                                .isEqualTo(expected);
                        assertThat(outcome(shop, cholesky, rows(type, a, true))).isEqualTo(expected);
                        a[0][0] *= 2;
                        if (bits > 6 && type.isSinglePrecision()) {
                            break;
                        }
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void aDominantMatrixPassesHoweverItsColumnsAreScaled(Target target, ElementType<T> type) {
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            CsrFactors<T> factors = CsrFactors.lu(shop.context, shop.matrix(room(type, 25, 5)), null, null);
            for (int trial = 0; trial < 60; trial++) {
                double[][] a = laplacian(5, 5, 0);
                for (int j = 0; j < 25; j++) {
                    a[j][j]++;
                    int exponent = random.nextInt(-trial, trial + 1);
                    for (double[] row : a) {
                        row[j] = Math.scalb(row[j], exponent);
                    }
                }
                assertThat(outcome(shop, factors, Rows.of(a))).isEqualTo(Outcome.OK);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void noMatrixWithADependentRowPasses(Target target, ElementType<T> type) {
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            for (int order : new int[] {3, 4, 6, 10, 20}) {
                CsrFactors<T> factors = CsrFactors.lu(shop.context, shop.matrix(Rows.full(order)), null, null);
                for (int trial = 0; trial < 300; trial++) {
                    double[][] a = new double[order][];
                    Arrays.setAll(
                            a, _ -> random.ints(order, -9, 10).asDoubleStream().toArray());
                    int[] weights = random.ints(order, -3, 4).toArray();
                    int dependent = random.nextInt(order);
                    weights[dependent] = 0;
                    Arrays.setAll(
                            a[dependent],
                            j -> IntStream.range(0, order)
                                    .mapToDouble(i -> weights[i] * a[i][j])
                                    .sum());
                    assertThat(outcome(shop, factors, Rows.of(withScaledRows(a, 30))))
                            .as(() -> Arrays.deepToString(a))
                            .isNotEqualTo(Outcome.OK);
                }
            }
        }
    }
}
