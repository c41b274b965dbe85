package dev.ladder.contract.bands;

import static dev.ladder.contract.bands.BandData.filled;
import static dev.ladder.contract.bands.BandData.laplacians;
import static dev.ladder.contract.bands.BandData.operands;
import static dev.ladder.contract.bands.BandData.widened;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.GeneralBand;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Bands of any width and the queries of factors, at the edges: singular, badly scaled and long. */
class BandPromiseTest {
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void singularAndNonFiniteMembersFailAlone(Target target, ElementType<T> type) {
        int order = 50;
        double[] shifts = IntStream.range(0, 24)
                .mapToDouble(k -> k == 5 ? Double.NaN : k % 3 == 0 ? 8 : 0)
                .toArray();
        int length = order * type.parts();
        try (Context context = target.open();
                BatchStatus status = context.newStatus(shifts.length)) {
            GeneralBand<T> a = GeneralBand.of(
                            context,
                            3,
                            operands(target, context, type, shifts.length, laplacians(new Random(1), order, shifts)))
                    .positiveDefinite();
            Buffer<T> x = target.buffer(context, type, widened(type, filled(order * shifts.length, 8)));
            a.solveInPlace(x, status);
            double[] solutions = Numbers.read(x);
            for (int member = 0; member < shifts.length; member++) {
                double[] got = Arrays.copyOfRange(solutions, member * length, (member + 1) * length);
                assertThat(status.outcome(member))
                        .isEqualTo(
                                member == 5
                                        ? BatchStatus.Outcome.NOT_FINITE
                                        : member % 3 == 0 ? BatchStatus.Outcome.OK : BatchStatus.Outcome.BREAKDOWN);
                if (member % 3 == 0) {
                    assertThat(got).containsExactly(widened(type, filled(order, 1)), within(500 * type.epsilon()));
                } else {
                    assertThat(Arrays.stream(got).allMatch(Double::isNaN)).isTrue();
                }
            }
            try (BandedFactors<T> factors = a.factor(status)) {
                double[] inverses = Numbers.read(factors.inverseDiagonal());
                for (int k = 0; k < inverses.length; k++) {
                    assertThat(Double.isNaN(inverses[k])).isEqualTo(k / length % 3 != 0);
                }
                assertThat(factors.determinant(3).signRe()).isCloseTo(1, within(1e-5));
                assertThatThrownBy(() -> factors.determinant(4))
                        .isInstanceOf(BreakdownException.class)
                        .hasMessageContaining("matrix 4 is singular");
                assertThatThrownBy(factors::determinant).isInstanceOf(IllegalStateException.class);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void unitsDoNotMatter(Target target) {
        Random random = new Random(2);
        int order = 30;
        try (Context context = target.open()) {
            for (int trial = 0; trial < 24; trial++) {
                Square.Kind kind = Square.Kind.values()[trial % 4];
                Square a = Square.random(random, ElementType.FLOAT64, order, kind, (i, j) -> Math.abs(i - j) <= 4);
                Square.Inverted wanted = a.invert();
                int range = new int[] {20, 200, 480}[trial / 8];
                int[] rows = random.ints(order, -range, range).toArray();
                boolean inOrder = kind == Square.Kind.DOMINANT && trial % 8 == 0;
                int[] columns = kind == Square.Kind.DEFINITE
                        ? rows
                        : inOrder ? random.ints(order, -range, range).toArray() : new int[order];
                double[][] diagonals = new double[kind == Square.Kind.DEFINITE ? 5 : 9][];
                Arrays.setAll(
                        diagonals,
                        k -> IntStream.range(Math.max(4 - k, 0), order - Math.max(k - 4, 0))
                                .mapToDouble(i -> Math.scalb(a.re[i][i + k - 4], rows[i] + columns[i + k - 4]))
                                .toArray());
                GeneralBand<Float64> band =
                        GeneralBand.of(context, 4, operands(target, context, ElementType.FLOAT64, 1, diagonals));
                band = kind == Square.Kind.DEFINITE ? band.positiveDefinite() : band;
                double[] b = a.times(filled(order, 1), 1);
                double[] x = band.solve(IntStream.range(0, order)
                        .mapToDouble(i -> Math.scalb(b[i], rows[i]))
                        .toArray());
                try (BandedFactors<Float64> factors = band.factor()) {
                    double[] inverse = factors.inverseDiagonal().toDoubleArray();
                    for (int i = 0; i < order; i++) {
                        assertThat(Math.scalb(x[i], columns[i])).isCloseTo(1, within(1e-12));
                        assertThat(Math.scalb(inverse[i], rows[i] + columns[i]))
                                .isCloseTo(wanted.inverse().re[i][i], within(1e-12));
                    }
                    int exponent =
                            IntStream.of(rows).sum() + IntStream.of(columns).sum();
                    assertThat(factors.determinant().logAbs())
                            .isCloseTo(wanted.logAbs() + exponent * Math.log(2), within(1e-9));
                }
            }
        }
    }

    /** Every third member loses its dominance and definiteness far from its first row. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void longBandsHaveSmallResiduals(Target target) {
        int order = 401;
        int width = 7;
        Random random = new Random(8);
        try (Context context = target.open()) {
            for (int count : new int[] {1, 10}) {
                double[][] diagonals = new double[2 * width + 1][];
                Arrays.setAll(
                        diagonals,
                        k -> random.doubles((long) (order - Math.abs(k - width)) * count, -1, 1)
                                .toArray());
                Arrays.setAll(diagonals[width], k -> k / order % 3 == 1 && k % order == 257 ? 1e-13 : 15);
                List<Operand<Float64>> d = operands(target, context, ElementType.FLOAT64, count, diagonals);
                double[] b = random.doubles((long) order * count).toArray();
                double[] general = GeneralBand.of(context, width, d).solve(b);
                double[] symmetric = GeneralBand.of(context, width, d.subList(0, width + 1))
                        .positiveDefinite()
                        .solve(b);
                for (int k = 0; k < b.length; k++) {
                    int i = k % order;
                    double[] products = new double[2];
                    for (int j = Math.max(i - width, 0); j < Math.min(i + width + 1, order); j++) {
                        int at = k / order * (order - Math.abs(j - i)) + Math.min(i, j);
                        products[0] += diagonals[width + j - i][at] * general[k + j - i];
                        products[1] += diagonals[width - Math.abs(j - i)][at] * symmetric[k + j - i];
                    }
                    assertThat(products).containsExactly(new double[] {b[k], b[k]}, within(1e-12));
                }
            }
        }
    }

    /** A chain of springs in blocks is singular, and with less on its diagonal it is indefinite. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aTriangleOfBlocksThatIsNotDefiniteGivesNoWrongAnswer(Target target, ElementType<T> type) {
        Random random = new Random(6);
        try (Context context = target.open()) {
            for (int trial = 0; trial < 27; trial++) {
                int size = 2 + trial % 3;
                int order = 5 * size;
                double shift = new double[] {0, 8, -1000}[trial / 3 % 3];
                double[] lower = new double[size * (order - size)];
                double[] diagonal = new double[size * order];
                for (int j = 0; j < order; j++) {
                    int at = j * size + j % size;
                    diagonal[at] += shift;
                    if (j < order - 1) {
                        double weight = random.nextInt(1, 100);
                        boolean inside = (j + 1) % size > 0;
                        (inside ? diagonal : lower)[inside ? at + 1 : j * size] = -weight;
                        diagonal[at] += weight;
                        diagonal[(j + 1) * size + (j + 1) % size] += weight;
                    }
                }
                BlockTridiagonal<T> a = BlockTridiagonal.positiveDefinite(
                        context,
                        target.buffer(context, type, widened(type, lower)).as(Layout.matrix(size, order - size)),
                        target.buffer(context, type, widened(type, diagonal)).as(Layout.matrix(size, order)));
                // The second right-hand side is zero, and the third is not finite.
                double[] b = IntStream.range(0, 3 * order)
                        .mapToDouble(k -> k < order ? shift : k < 2 * order ? 0 : Double.NaN)
                        .toArray();
                Buffer<T> x = target.buffer(context, type, widened(type, b));
                assertThatThrownBy(() -> a.solveInPlace(x.as(Layout.matrix(order, 3))))
                        .isInstanceOf(BreakdownException.class)
                        .hasMessageContaining(shift == 0 ? "singular" : "right-hand side 2");
                double[] got = Numbers.read(x);
                for (int k = 0; k < got.length; k += type.parts()) {
                    int column = k / type.parts() / order;
                    assertThat(got[k])
                            .isCloseTo(
                                    shift == 0 || column == 2 ? Double.NaN : 1 - column, within(500 * type.epsilon()));
                }
            }
        }
    }

    /** The second difference has determinant n + 1, and i (n + 1 - i) / (n + 1) on its inverse's diagonal. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void queriesOfALongMatrixTakeLinearTime(Target target) {
        int n = 20_001;
        try (Context context = target.open()) {
            List<Operand<Float64>> d = operands(
                    target,
                    context,
                    ElementType.FLOAT64,
                    1,
                    new double[n - 3],
                    new double[n - 2],
                    filled(n - 1, -1),
                    filled(n, 2));
            try (BandedFactors<Float64> factors =
                    GeneralBand.of(context, 3, d).positiveDefinite().factor()) {
                assertThat(factors.determinant().logAbs()).isCloseTo(Math.log(n + 1), within(1e-7));
                double[] wanted = IntStream.rangeClosed(1, n)
                        .mapToDouble(i -> i * (n + 1.0 - i) / (n + 1))
                        .toArray();
                assertThat(Numbers.relativeError(factors.inverseDiagonal().toDoubleArray(), wanted))
                        .isLessThan(1e-7);
            }
        }
    }

    /** Elimination doubles the last column of Wilkinson's matrix in each step, so the referee turns to rotations. */
    @Test
    void queriesSurviveGrowth() {
        int n = 70;
        Square a = new Square(n);
        Random random = new Random(3);
        for (int i = 0; i < n; i++) {
            Arrays.fill(a.re[i], 0, i, -1);
            a.re[i][i] = 1;
            a.re[i][n - 1] = 1 + random.nextDouble() / 2;
        }
        // The transpose does not grow, and has the same determinant and inverse diagonal.
        Square.Inverted wanted = a.transposed(false).invert();
        double[][] diagonals = new double[2 * n - 1][];
        Arrays.setAll(
                diagonals,
                k -> IntStream.range(Math.max(n - 1 - k, 0), n - Math.max(k - n + 1, 0))
                        .mapToDouble(i -> a.re[i][i + k - n + 1])
                        .toArray());
        try (BandedFactors<Float64> factors = GeneralBand.of(n - 1, diagonals).factor()) {
            assertThat(factors.determinant().logAbs()).isCloseTo(wanted.logAbs(), within(1e-11));
            assertThat(factors.determinant().signRe()).isCloseTo(wanted.signRe(), within(1e-11));
            assertThat(factors.inverseDiagonal().toDoubleArray())
                    .containsExactly(
                            IntStream.range(0, n)
                                    .mapToDouble(i -> wanted.inverse().re[i][i])
                                    .toArray(),
                            within(1e-12));
        }
    }
}
