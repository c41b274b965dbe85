package dev.ladder.contract.rotation;

import static dev.ladder.contract.support.Numbers.relativeError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.rotation.Rotations;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.netlib.blas.Drotg;
import org.netlib.util.doubleW;

class GenerateRotationTest {
    private static final double UNWRITTEN = 99;
    private static final double GAMMA = 4096;

    private final Random random = new Random(2);

    private record Givens(double[] r, double[] z, double[] c, double[] s) {}

    private record Modified(double[] d1, double[] d2, double[] x1, double[] param) {}

    private static <T extends Scalar> Givens rotg(Target target, ElementType<T> type, double[] as, double[] bs) {
        int count = as.length / type.parts();
        try (Context context = target.open()) {
            Layout spaced = Layout.vector(1).batched(count, 3);
            Placed<T> a = Placed.of(target, context, type, spaced, as);
            Placed<T> b = Placed.inBuffers(target, context, type, Layout.vector(1), count, bs);
            var c = Placed.of(target, context, ApplyRotationTest.real(type), spaced, new double[count]);
            Placed<T> s = Placed.of(target, context, type, Layout.strided(1, count), new double[as.length]);
            Rotations.rotg(context, a.operand(), b.operand(), c.operand(), s.operand());
            return new Givens(a.read(), b.read(), c.read(), s.read());
        }
    }

    /** Each input is (d1, d2, x1, y1). */
    private static <T extends Scalar> Modified rotmg(Target target, ElementType<T> type, double[]... inputs) {
        int count = inputs.length;
        try (Context context = target.open()) {
            List<Placed<T>> scalars = Stream.of(0, 1, 2, 3)
                    .map(k -> Stream.of(inputs).mapToDouble(input -> input[k]).toArray())
                    .map(values ->
                            Placed.of(target, context, type, Layout.vector(1).batched(count, 2), values))
                    .toList();
            double[] unwritten = new double[5 * count];
            Arrays.fill(unwritten, UNWRITTEN);
            Placed<T> param = Placed.of(target, context, type, Layout.interleaved(5, count), unwritten);
            Rotations.rotmg(
                    context,
                    scalars.get(0).operand(),
                    scalars.get(1).operand(),
                    scalars.get(2).operand(),
                    scalars.get(3).operand(),
                    param.operand());
            scalars.get(3).assertUntouched();
            return new Modified(
                    scalars.get(0).read(), scalars.get(1).read(), scalars.get(2).read(), param.read());
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void realRotgMatchesBlas(Target target, ElementType<T> type) {
        double[] as = Numbers.random(random, type, 300);
        double[] bs = Numbers.random(random, type, 300);
        System.arraycopy(new double[] {0, 0, -2, 1, -1}, 0, as, 0, 5);
        System.arraycopy(new double[] {0, -3, 0, -1, 1}, 0, bs, 0, 5);
        Givens got = rotg(target, type, as, bs);
        for (int k = 0; k < as.length; k++) {
            List<doubleW> want =
                    Stream.of(as[k], bs[k], 0.0, 0.0).map(doubleW::new).toList();
            Drotg.drotg(want.get(0), want.get(1), want.get(2), want.get(3));
            double[] ours = {got.r[k], got.z[k], got.c[k], got.s[k]};
            for (int i = 0; i < 4; i++) {
                assertThat(ours[i]).isCloseTo(want.get(i).val, within(4 * type.epsilon() * Math.abs(want.get(i).val)));
            }
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void rotgZeroesBAtEveryScale(Target target, ElementType<T> type) {
        int extreme = type.isSinglePrecision() ? 125 : 1021;
        for (double t : new double[] {1, Math.scalb(1.0, extreme), Math.scalb(1.0, -extreme - 20)}) {
            // With a = 3i t and b = -4 t: u = i, s = -0.8i and r = 5i t.
            boolean complex = type.isComplex();
            double[] a = complex ? new double[] {0, 3 * t} : new double[] {3 * t};
            double[] b = complex ? new double[] {-4 * t, 0} : new double[] {4 * t};
            Givens got = rotg(target, type, a, b);
            assertThat(got.c[0]).isCloseTo(0.6, within(2 * type.epsilon()));
            assertThat(got.s)
                    .containsExactly(complex ? new double[] {0, -0.8} : new double[] {0.8}, within(2 * type.epsilon()));
            assertThat(got.r[type.parts() - 1] / t).isCloseTo(5, within(10 * type.epsilon()));
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void complexRotgKeepsBAndThePhaseOfA(Target target) {
        double[] as = {3, 4, 0, 0, 0, 0, 1, 2};
        double[] bs = {0, 0, 0, 0, 5, -6, 2, -4};
        Givens got = rotg(target, ElementType.COMPLEX128, as, bs);
        double root5 = Math.sqrt(5);
        assertThat(got.z).containsExactly(bs);
        assertThat(got.c).containsExactly(new double[] {1, 0, 0, 1 / root5}, within(1e-15));
        assertThat(got.s).containsExactly(new double[] {0, 0, 1, 0, 1, 0, -1.2 / root5, 1.6 / root5}, within(1e-15));
        assertThat(got.r).containsExactly(new double[] {3, 4, 0, 0, 5, -6, root5, 2 * root5}, within(4e-15));
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void rotmgZeroesYAndKeepsTheWeightedNorm(Target target, ElementType<T> type) {
        double[][] inputs = new double[400][];
        Arrays.setAll(inputs, _ -> {
            double[] input = Numbers.random(random, type, 4);
            input[0] = Math.scalb(Math.abs(input[0]), random.nextInt(-60, 60));
            input[1] = Math.scalb(Math.abs(input[1]), random.nextInt(-60, 60));
            return input;
        });
        Modified got = rotmg(target, type, inputs);
        double tolerance = 8 * type.epsilon();
        for (int k = 0; k < inputs.length; k++) {
            double[] p = Arrays.copyOfRange(got.param, 5 * k, 5 * k + 5);
            double h11 = p[0] == 0 ? 1 : p[1];
            double h21 = p[0] == 1 ? -1 : p[2];
            double h12 = p[0] == 1 ? 1 : p[3];
            double h22 = p[0] == 0 ? 1 : p[4];
            double x = inputs[k][2];
            double y = inputs[k][3];
            assertThat(Math.abs(h21 * x + h22 * y)).isLessThanOrEqualTo(tolerance * Math.abs(h22 * y));
            assertThat((h11 * x + h12 * y) / got.x1[k]).isCloseTo(1, within(tolerance));
            assertThat((got.d1[k] * h11 * h11 + got.d2[k] * h21 * h21) / inputs[k][0])
                    .isCloseTo(1, within(tolerance));
            assertThat((got.d1[k] * h12 * h12 + got.d2[k] * h22 * h22) / inputs[k][1])
                    .isCloseTo(1, within(tolerance));
            assertThat(got.d1[k]).isBetween(1 / (GAMMA * GAMMA), GAMMA * GAMMA);
            assertThat(got.d2[k]).isBetween(1 / (GAMMA * GAMMA), GAMMA * GAMMA);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void rotmgWorkedCases(Target target, ElementType<T> type) {
        double g = 1 / GAMMA;
        double u = UNWRITTEN;
        // d1, d2, x1, y1, then the expected d1, d2, x1 and param.
        double[][] cases = {
            {0x1p30, 0x1p30, 2, 1, 51.2, 51.2, 10240, -1, 4096, -2048, 2048, 4096},
            {1e-9, 1e-9, 2, 1, 8e-10 * 0x1p24, 8e-10 * 0x1p24, 2.5 * g, -1, g, -0.5 * g, 0.5 * g, g},
            {-1, 2, 3, 4, 0, 0, 0, -1, 0, 0, 0, 0},
            {1, -9, 1, 1, 0, 0, 0, -1, 0, 0, 0, 0},
            {1, 2, 3, 0, 1, 2, 3, -2, u, u, u, u},
            {1, 1, 2, 1, 0.8, 0.8, 2.5, 0, u, -0.5, 0.5, u},
            {1, 1, 1, 2, 0.8, 0.8, 2.5, 1, 0.5, u, u, 0.5},
        };
        Modified got = rotmg(target, type, cases);
        for (int k = 0; k < cases.length; k++) {
            double[] ours = Arrays.copyOf(new double[] {got.d1[k], got.d2[k], got.x1[k]}, 8);
            System.arraycopy(got.param, 5 * k, ours, 3, 5);
            for (int i = 0; i < ours.length; i++) {
                assertThat(relativeError(new double[] {ours[i]}, new double[] {cases[k][4 + i]}))
                        .as("case %d, output %d", k, i)
                        .isLessThan(4 * type.epsilon());
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void rotmgAlwaysReturns(Target target) {
        double infinity = Double.POSITIVE_INFINITY;
        Modified got = rotmg(
                target,
                ElementType.FLOAT64,
                new double[] {2, -0x1.2ef5657dba51cp-2, 5, 13},
                new double[] {infinity, 1, 1, 1},
                new double[] {Double.NaN, 1, 1, 1});
        // Rounding makes u = 1 - h12 h21 zero, so no rotation exists.
        assertThat(Arrays.copyOf(got.param, 5)).containsExactly(-1, 0, 0, 0, 0);
        assertThat(Arrays.copyOfRange(got.param, 5, 10)).containsExactly(0, UNWRITTEN, -1, 0, UNWRITTEN);
        assertThat(got.d1[1]).isEqualTo(infinity);
        assertThat(got.d1[2]).isNaN();
    }
}
