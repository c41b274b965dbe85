package dev.ladder.contract.promise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.BatchStatus.Outcome;
import dev.ladder.Factorization;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.contract.promise.Bench.Answer;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Regular banded and block systems are solved in any units, and whatever their elimination does. */
class UnitsTest {
    private static double[] row(double... entries) {
        return entries;
    }

    private static void expectRight(Bench<?> bench, Square matrix, double[] b, double[] x) {
        for (Form form : Form.holdingTridiagonal(matrix.order)) {
            for (Answer answer : bench.solveEveryWay(form, matrix, b)) {
                Expect.right(answer, x, 64 * bench.type.epsilon(), List.of(form, matrix));
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aLargeRowDoesNotWinThePivot(Target target, ElementType<T> type) {
        double s = type.isSinglePrecision() ? 1e8 : 1e20;
        try (Bench<T> bench = new Bench<>(target, type)) {
            Square noisy = Square.of(row(-3, 3, 0), row(2 * s, -2 * s, -3 * s), row(0, -2, -2));
            expectRight(bench, noisy, Square.real(3, -11 * s, -10), Square.real(1, 2, 3));
            expectRight(bench, Square.of(row(2, 1e20), row(1, 1)), Square.real(7e19, 1), Square.real(0.3, 0.7));
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void multipliersNeitherUnderflowNorOverflow(Target target, ElementType<T> type) {
        double large = type.isSinglePrecision() ? 1e30 : 1e290;
        double small = type.isSinglePrecision() ? 1e-16 : 1e-160;
        try (Bench<T> bench = new Bench<>(target, type)) {
            Square penalty =
                    Square.of(row(large, -small, 0), row(-small, 2 * small, -small), row(0, -small, 2 * small));
            expectRight(bench, penalty, Square.real(3 * large, 0, 0), Square.real(3, 2, 1));
            Square rising = Square.of(row(2 * small, small), row(large, 2 * large));
            expectRight(bench, rising, Square.real(3 * small, 3 * large), Square.real(1, 1));
        }
    }

    @Test
    void plainArraysAreAsSafe() {
        double[] lower = {2e20, -2};
        double[] diagonal = {-3, -2e20, -2};
        double[] upper = {3, -3e20};
        double[] b = {3, -11e20, -10};
        for (double[] x : List.of(
                Tridiagonal.of(lower, diagonal, upper).solve(b),
                Pentadiagonal.of(new double[1], lower, diagonal, upper, new double[1])
                        .solve(b),
                BlockTridiagonal.of(1, lower, diagonal, upper).solve(b))) {
            assertThat(x).containsExactly(row(1, 2, 3), within(1e-14));
        }
        float[] off = {-1e-16f, -1e-16f};
        assertThat(Tridiagonal.of(off, new float[] {1e30f, 2e-16f, 2e-16f}, off).solve(new float[] {3e30f, 0, 0}))
                .containsExactly(new float[] {3, 2, 1}, within(1e-5f));
        assertThat(Tridiagonal.of(new float[] {1e30f}, new float[] {2e-9f, 2e30f}, new float[] {1e-9f})
                        .solve(new float[] {3e-9f, 3e30f}))
                .containsExactly(new float[] {1, 1}, within(1e-5f));
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aMatrixThatNeedsNoExchangesTakesAnyUnits(Target target, ElementType<T> type) {
        Random random = new Random(3);
        int most = type.isSinglePrecision() ? 110 : 1000;
        int order = 36;
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (Form form : Form.holdingTridiagonal(order)) {
                Square matrix = new Square(order);
                double[] x = new double[2 * order];
                for (int i = 0; i < order; i++) {
                    x[2 * i] = random.nextInt(1, 5);
                    matrix.add(i, i, 1, 0);
                    for (int j = 0; j < order; j++) {
                        int entry = i != j && form.holds(order, i, j) ? random.nextInt(-3, 4) : 0;
                        matrix.add(i, j, entry, type.isComplex() ? entry : 0).add(i, i, 2 * Math.abs(entry), 0);
                    }
                }
                for (int[] spread : new int[][] {{most, 0}, {0, most}, {0, most / 4}, {most / 2, most / 2}, {20, 20}}) {
                    int[] rows = random.ints(order, -spread[0], spread[0] + 1).toArray();
                    int[] columns =
                            random.ints(order, -spread[1], spread[1] + 1).toArray();
                    expectRightInUnits(bench, form, matrix, x, i -> rows[i], j -> columns[j]);
                }
            }
        }
    }

    private static void expectRightInUnits(
            Bench<?> bench, Form form, Square matrix, double[] x, IntUnaryOperator rows, IntUnaryOperator columns) {
        Square scaled = matrix.scaled(rows, columns);
        for (Answer answer : bench.solveEveryWay(form, scaled, Square.scaled(matrix.times(x), rows))) {
            Answer unscaled = new Answer(Square.scaled(answer.x(), columns), answer.outcome(), answer.pivot());
            Expect.right(
                    unscaled,
                    x,
                    64 * bench.type.epsilon(),
                    List.of(form, rows.applyAsInt(0), columns.applyAsInt(0), scaled));
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void theEndsOfTheRangeChangeNeitherSolutionNorCondition(Target target, ElementType<T> type) {
        Square matrix = Square.toeplitz(6, 1, -5, 3).add(5, 5, 2, type.isComplex() ? 1 : 0);
        double[] x = Square.real(1, 1, 2, 1, 1, 1);
        int[] exponents = type.isSinglePrecision() ? new int[] {0, 125, -135} : new int[] {0, 1021, -1035};
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (Form form : Form.holdingTridiagonal(6)) {
                for (int exponent : exponents) {
                    expectRightInUnits(bench, form, matrix, x, _ -> exponent, _ -> 0);
                    try (Factorization<T> factors =
                            Bench.factor(bench.solver(form, matrix.scaled(_ -> exponent, _ -> 0)))) {
                        assertThat(factors.conditionEstimate() / matrix.condition())
                                .isBetween(0.5, 1.001);
                    }
                }
            }
        }
    }

    /** Partial pivoting doubles the last column of this matrix in each step. Its condition is its order. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void growthInABlockIsMended(Target target, ElementType<T> type) {
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (int order : new int[] {14, 32, 64, 140}) {
                Square matrix = new Square(order);
                double[] x = new double[2 * order];
                for (int i = 0; i < order; i++) {
                    x[2 * i] = 1 + i % 7 / 7f;
                    for (int j = 0; j < order; j++) {
                        matrix.add(i, j, j == i || j == order - 1 ? 1 : j < i ? -1 : 0, 0);
                    }
                }
                for (Answer answer : bench.solveEveryWay(Form.blocks(order), matrix, matrix.times(x))) {
                    Expect.right(answer, x, 16 * order * type.epsilon(), order);
                }
                try (Factorization<T> factors = Bench.factor(bench.solver(Form.blocks(order), matrix))) {
                    assertThat(factors.conditionEstimate() / order).isBetween(0.5, 1.001);
                }
            }
        }
    }

    /** One row is passed over in every step, and takes rounding errors all the way. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void growthAlongABandIsMended(Target target) {
        int order = 300_000;
        Square matrix = new Square(order);
        for (int i = 0; i < order; i++) {
            double[] stencil = i % 2 == 0 ? row(1, -1, -1, -1, 0) : row(0, 0, 1, 0, -1);
            for (int j = Math.max(i - 2, 0); j < Math.min(i + 3, order); j++) {
                matrix.add(i, j, stencil[j - i + 2], 0);
            }
        }
        double[] b =
                matrix.times(Square.real(new Random(1).doubles(order, -1, 1).toArray()));
        try (Bench<?> bench = new Bench<>(target, ElementType.FLOAT64)) {
            Answer answer = bench.solve(Form.PENTADIAGONAL, List.of(matrix), List.of(b), Bench.Route.STRIDED)
                    .getFirst();
            assertThat(answer.outcome()).isEqualTo(Outcome.OK);
            assertThat(matrix.backwardError(answer.x(), b)).isBetween(0.0, 8 * 0x1p-52);
        }
    }
}
