package dev.ladder.contract.bands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ladder.Context;
import dev.ladder.SimulatedDevice;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.BandedStep;
import dev.ladder.banded.GeneralBand;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Steps whose A, B, c, x and x' are in range, though B x is not. The answer is that of the same step in plain units. */
class StepUnitsTest {
    private static final int ORDER = 12;
    private static final int TRIALS = 42;

    private final Random random = new Random(1);

    private enum Shape {
        TRIDIAGONAL(1),
        RING(1),
        PENTADIAGONAL(2),
        WIDER_RING(2),
        BAND(3),
        /** More diagonals than one launch on a GPU takes. */
        WIDE_BAND(9),
        DEFINITE(3);

        final int width;

        Shape(int width) {
            this.width = width;
        }

        boolean isRing() {
            return this == RING || this == WIDER_RING;
        }

        boolean holds(int i, int j) {
            return isRing() ? Math.floorMod(j - i + width, ORDER) <= 2 * width : Math.abs(j - i) <= width;
        }

        <T extends Scalar> BandedMatrix<T> of(Members<T> members) {
            if (width > 2) {
                GeneralBand<T> band =
                        GeneralBand.of(members.context, width, members.diagonals(-width, this == DEFINITE ? 0 : width));
                return this == DEFINITE ? band.positiveDefinite() : band;
            }
            List<Operand<T>> d = IntStream.rangeClosed(-width, width)
                    .mapToObj(k -> members.operand(
                            ORDER, 1, (i, _) -> i, (i, _) -> isRing() ? (i + k + ORDER) % ORDER : i + k))
                    .toList();
            if (width == 1) {
                Tridiagonal<T> matrix = Tridiagonal.of(members.context, d.get(0), d.get(1), d.get(2));
                return isRing() ? matrix.periodic() : matrix;
            }
            Pentadiagonal<T> matrix =
                    Pentadiagonal.of(members.context, d.get(0), d.get(1), d.get(2), d.get(3), d.get(4));
            return isRing() ? matrix.periodic() : matrix;
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aProductThatUnderflowsOrOverflowsDoesNotSpoilTheStep(Target target) {
        try (Context context = target.open()) {
            // The rows' scale, and x. The middle entry of x' is 49 / 26 of that.
            for (double[] sizes : new double[][] {{0x1p-1000, 1e-20}, {0x1p-1000, 1e-30}, {0x1p1000, 1e30}}) {
                double s = sizes[0];
                BandedMatrix<Float64> a = Tridiagonal.constant(context, 5, -s, 4 * s, -s);
                for (BandedMatrix<Float64> view : List.of(a, a.withoutPivoting())) {
                    double[] x = new double[5];
                    Arrays.fill(x, sizes[1]);
                    BandedStep.of(view, Tridiagonal.constant(context, 5, s, 2 * s, s))
                            .advance(x, 1);
                    assertThat(x[2]).isCloseTo(49 * sizes[1] / 26, withinPercentage(1e-13));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void unitsDoNotMatter(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (int trial = 0; trial < TRIALS; trial++) {
                check(target, context, type, trial);
            }
        }
    }

    @Test
    void unitsDoNotMatterUnderTheRulesOfADevice() {
        try (Context context = new SimulatedDevice().context()) {
            for (int trial = 0; trial < TRIALS; trial++) {
                check(Target.SCALAR, context, ElementType.COMPLEX64, trial);
            }
        }
    }

    /** Row i is in units of 2^rows[i], and line k of x in units of 2^lines[k]. B has a further factor, 2^gain. */
    private record Units(int[] rows, int[] lines, int gain) {}

    private Units units(int top, boolean evenRows, int count, int steps) {
        // At the lower end, the entries are subnormal.
        int[] ends = {-top - 16, 8 - top, top - 8, 0};
        int even = ends[random.nextInt(3)];
        int kind = evenRows ? 0 : random.nextInt(3);
        int[] rows = IntStream.range(0, ORDER)
                .map(_ -> kind == 0 ? even : kind == 1 ? ends[random.nextInt(4)] : random.nextInt(-top, top - 8))
                .toArray();
        // B / A is then out of range.
        int gain = kind == 0 && steps == 1 && random.nextBoolean() ? -Integer.signum(even) * (top + 20) : 0;
        int reach = top - 30;
        int[] lines = random.ints(count, Math.max(-reach, -reach - gain), Math.min(reach, reach - gain))
                .toArray();
        return new Units(rows, lines, gain);
    }

    private <T extends Scalar> void check(Target target, Context context, ElementType<T> type, int trial) {
        Shape left = Shape.values()[trial % Shape.values().length];
        Shape right = random.nextBoolean() ? left : Shape.values()[random.nextInt(Shape.values().length)];
        int count = new int[] {1, 3, 35}[random.nextInt(3)];
        int steps = new int[] {1, 1, 2, 5}[random.nextInt(4)];
        int top = type.isSinglePrecision() ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
        Units units = units(top, left == Shape.DEFINITE || right == Shape.DEFINITE, count, steps);
        boolean exchanges = random.nextInt(3) == 0;
        List<Square> a = squares(type, left, random.nextBoolean() ? count : 1, exchanges);
        List<Square> b = squares(type, right, random.nextBoolean() ? count : 1, false);
        BandedMatrix<T> implicit = matrix(target, context, type, left, a, units.rows, 0);
        BandedStep<T> step = BandedStep.of(implicit, matrix(target, context, type, right, b, units.rows, units.gain));

        int length = ORDER * type.parts();
        double[] plain = Numbers.random(random, type, ORDER * count);
        // The second line is zeros.
        Arrays.fill(plain, count > 1 ? length : 0, count > 1 ? 2 * length : 0, 0);
        double[] c = new double[plain.length];
        Layout layout = random.nextBoolean() ? Layout.strided(ORDER, count) : Layout.interleaved(ORDER, count);
        if (random.nextBoolean()) {
            double[] source = new double[c.length];
            for (int k = 0; k < c.length; k++) {
                int exponent = units.rows[k % length / type.parts()] + units.lines[k / length] + units.gain;
                c[k] = Math.abs(exponent) < top - 4 ? random.nextInt(-3, 4) : 0;
                source[k] = Math.scalb(c[k], exponent);
            }
            step = step.withSource(
                    Placed.of(target, context, type, layout, source).operand());
        }
        double[] start = new double[plain.length];
        Arrays.setAll(start, k -> Math.scalb(plain[k], units.lines[k / length]));
        Placed<T> x = Placed.of(target, context, type, layout, start);
        Placed<T> result = x;
        if (steps == 1 && random.nextBoolean()) {
            result = Placed.of(target, context, type, Layout.strided(ORDER, count), start);
            step.apply(x.operand(), result.operand());
            x.assertUntouched();
        } else {
            step.advance(x.operand(), steps);
        }

        double[] got = result.read();
        for (int line = 0; line < count; line++) {
            Square inverse = a.get(line % a.size()).invert().inverse();
            int from = line * length;
            double[] wanted = Arrays.copyOfRange(plain, from, from + length);
            for (int k = 0; k < steps; k++) {
                double[] product = b.get(line % b.size()).times(wanted, type.parts());
                Arrays.setAll(product, i -> product[i] + c[from + i]);
                wanted = inverse.times(product, type.parts());
            }
            int exponent = units.lines[line] + units.gain;
            double[] unscaled = Arrays.stream(got, from, from + length)
                    .map(value -> Math.scalb(value, -exponent))
                    .toArray();
            assertThat(Numbers.relativeError(unscaled, wanted))
                    .as("trial %d, line %d of %d: %s and %s, %d steps", trial, line, count, left, right, steps)
                    .isLessThan(50 * steps * type.epsilon());
        }
    }

    private List<Square> squares(ElementType<?> type, Shape shape, int count, boolean exchanges) {
        Square.Kind kind = (shape == Shape.DEFINITE ? Family.DEFINITE_BAND : Family.BAND).kind(exchanges);
        return IntStream.range(0, count)
                .mapToObj(_ -> Square.random(random, type, ORDER, kind, shape::holds))
                .toList();
    }

    /** Some are given as the transposes of their transposes. */
    private <T extends Scalar> BandedMatrix<T> matrix(
            Target target,
            Context context,
            ElementType<T> type,
            Shape shape,
            List<Square> plain,
            int[] rows,
            int gain) {
        boolean turned = random.nextInt(3) == 0;
        List<Square> given = plain.stream()
                .map(square -> {
                    Square scaled = new Square(ORDER);
                    for (int i = 0; i < ORDER; i++) {
                        for (int j = 0; j < ORDER; j++) {
                            scaled.re[i][j] = Math.scalb(square.re[i][j], rows[i] + gain);
                            scaled.im[i][j] = Math.scalb(square.im[i][j], rows[i] + gain);
                        }
                    }
                    return turned ? scaled.transposed(false) : scaled;
                })
                .toList();
        BandedMatrix<T> matrix = shape.of(new Members<>(target, context, type, random, given));
        return turned ? matrix.transposed() : matrix;
    }
}
