package dev.ladder.contract.rotation;

import static dev.ladder.contract.support.Numbers.relativeError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ladder.Context;
import dev.ladder.contract.support.Allocations;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.rotation.Rotations;
import dev.ludovic.netlib.blas.JavaBLAS;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("widths")
class ApplyRotationTest {
    private static final double NAN = Double.NaN;
    private static final int[] LENGTHS = IntStream.concat(IntStream.rangeClosed(0, 35), IntStream.of(1000, 33_001))
            .toArray();

    private final Random random = new Random(1);

    private enum Batch {
        STRIDED,
        REVERSED,
        MIXED_INCREMENTS,
        INTERLEAVED,
        BUFFERS;

        <T> Placed<T> place(Target target, Context context, ElementType<T> type, int count, int step, double[] data) {
            int length = data.length / count / type.parts();
            Layout vector = Layout.vector(length);
            Layout layout = switch (this) {
                case STRIDED -> vector.withOffset(step).batched(count, length * 5L / 2);
                case REVERSED -> vector.reversed().batched(count, length + 1);
                case MIXED_INCREMENTS -> vector.withIncrement(step).reversed().batched(count, 5L * length);
                case INTERLEAVED -> Layout.interleaved(length, count);
                case BUFFERS -> vector;
            };
            return this == BUFFERS
                    ? Placed.inBuffers(target, context, type, layout, count, data)
                    : Placed.of(target, context, type, layout, data);
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void rotmMatchesBlasForEveryFlag(Target target, ElementType<T> type) {
        double[] params = {
            -2, NAN, NAN, NAN, NAN, -1, 0.5, -0.25, 2, 0.75, 0, NAN, -0.25, 2, NAN, 1, 0.5, NAN, NAN, 0.75, -1, 1, 2, 3,
            4
        };
        try (Context context = target.open()) {
            Placed<T> param = Placed.of(target, context, type, Layout.vector(5).batched(5, 7), params);
            for (Batch batch : Batch.values()) {
                for (int n : LENGTHS) {
                    double[] xs = Numbers.random(random, type, 5 * n);
                    double[] ys = Numbers.random(random, type, 5 * n);
                    Placed<T> x = batch.place(target, context, type, 5, 1, xs);
                    Placed<T> y = batch.place(target, context, type, 5, 2, ys);
                    Rotations.rotm(context, x.operand(), y.operand(), param.operand());
                    for (int b = 0; b < 5 && n > 0; b++) {
                        JavaBLAS.getInstance().drotm(n, xs, b * n, 1, ys, b * n, 1, params, 5 * b);
                    }
                    assertThat(relativeError(x.read(), xs))
                            .as("%s, %d", batch, n)
                            .isLessThan(2 * type.epsilon());
                    assertThat(relativeError(y.read(), ys))
                            .as("%s, %d", batch, n)
                            .isLessThan(2 * type.epsilon());
                }
            }
            param.assertUntouched();
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void rotMatchesItsDefinition(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Batch batch : Batch.values()) {
                for (int n : LENGTHS) {
                    ElementType<? extends Scalar> sineType = n % 3 == 0 ? real(type) : type;
                    double[] cs = Numbers.random(random, real(type), 3);
                    double[] ss = Numbers.random(random, sineType, 3);
                    double[] xs = Numbers.random(random, type, 3 * n);
                    double[] ys = Numbers.random(random, type, 3 * n);
                    Placed<T> x = batch.place(target, context, type, 3, 1, xs);
                    Placed<T> y = batch.place(target, context, type, 3, 2, ys);
                    var c = Placed.of(target, context, real(type), Layout.strided(1, 3), cs);
                    var s = Placed.of(target, context, sineType, Layout.strided(1, 3), ss);
                    Rotations.rot(context, x.operand(), y.operand(), c.operand(), s.operand());
                    for (int k = 0; k < 3 * n; k++) {
                        int b = k / n;
                        rotate(
                                type,
                                xs,
                                ys,
                                k,
                                cs[b],
                                ss[b * sineType.parts()],
                                sineType.isComplex() ? ss[2 * b + 1] : 0);
                    }
                    assertThat(relativeError(x.read(), xs))
                            .as("%s, %d", batch, n)
                            .isLessThan(4 * type.epsilon());
                    assertThat(relativeError(y.read(), ys))
                            .as("%s, %d", batch, n)
                            .isLessThan(4 * type.epsilon());
                    s.assertUntouched();
                }
            }
        }
    }

    static ElementType<? extends Scalar> real(ElementType<?> type) {
        return type.isSinglePrecision() ? ElementType.FLOAT32 : ElementType.FLOAT64;
    }

    private static void rotate(ElementType<?> type, double[] xs, double[] ys, int k, double c, double sr, double si) {
        int re = k * type.parts();
        double xr = xs[re];
        double yr = ys[re];
        double xi = type.isComplex() ? xs[re + 1] : 0;
        double yi = type.isComplex() ? ys[re + 1] : 0;
        xs[re] = c * xr + sr * yr - si * yi;
        ys[re] = c * yr - sr * xr - si * xi;
        if (type.isComplex()) {
            xs[re + 1] = c * xi + sr * yi + si * yr;
            ys[re + 1] = c * yi - sr * xi + si * xr;
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void negativeAndZeroIncrements(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            Layout three = Layout.vector(3);
            Operand<T> param = target.buffer(context, type, -1, 2, 3, 4, 5).as(Layout.vector(5));
            Buffer<T> x = target.buffer(context, type, 1, 2, 3);
            Buffer<T> y = target.buffer(context, type, 10, 20, 30);
            Rotations.rotm(context, x.as(three), y.as(three.reversed()), param);
            assertThat(Numbers.read(x)).containsExactly(122, 84, 46);
            assertThat(Numbers.read(y)).containsExactly(59, 106, 153);

            x = target.buffer(context, type, 1);
            y = target.buffer(context, type, 1, 2, 3);
            Rotations.rotm(context, x.as(three.withIncrement(0)), y.as(three), param);
            assertThat(Numbers.read(x)).containsExactly(52);
            assertThat(Numbers.read(y)).containsExactly(8, 28, 75);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void takesTwoRowsOfOneMatrixButNotOneRowTwice(Target target) {
        try (Context context = target.open()) {
            Buffer<Float64> matrix = target.buffer(context, ElementType.FLOAT64, 1, 10, 2, 20);
            Operand<Float64> param =
                    context.copyOf(new double[] {0, NAN, 3, 4, NAN}).as(Layout.vector(5));
            Layout row = Layout.vector(2).withIncrement(2);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Rotations.rotm(context, matrix.as(row), matrix.as(row.reversed()), param))
                    .withMessage("x is written, but overlaps y");
            Rotations.rotm(context, matrix.as(row), matrix.as(row.withOffset(1)), param);
            assertThat(matrix.toDoubleArray()).containsExactly(41, 13, 82, 26);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aLargeBatchSharesOneParam(Target target) {
        double[] ones = new double[70_000];
        Arrays.fill(ones, 1);
        try (Context context = target.open()) {
            Buffer<Float64> x = target.buffer(context, ElementType.FLOAT64, ones);
            Buffer<Float64> y = target.buffer(context, ElementType.FLOAT64, ones);
            Buffer<Float64> param = context.copyOf(new double[] {-1, 2, 3, 4, 5});
            Layout layout = Layout.strided(1, ones.length);
            Rotations.rotm(
                    context,
                    x.as(layout),
                    y.as(layout),
                    param.as(Layout.vector(5).batched(ones.length, 0)));
            assertThat(Arrays.stream(x.toDoubleArray()).distinct()).containsExactly(6.0);
            assertThat(Arrays.stream(y.toDoubleArray()).distinct()).containsExactly(8.0);
        }
    }

    @Test
    void plainArraysNeedNoContext() {
        double[] x = {1, 2};
        double[] y = {10, 20};
        Rotations.rot(x, y, 0, 1);
        assertThat(x).containsExactly(10, 20);
        float[] u = {1, 2};
        float[] v = {10, 20};
        Rotations.rotm(u, v, new float[] {0, 0, 3, 4, 0});
        assertThat(v).containsExactly(13, 26);
    }

    @Tag("allocation")
    @Test
    void warmKernelsAllocateNothingPerElement() {
        try (Context context = Context.cpu(1)) {
            List<Runnable> calls = new ArrayList<>();
            for (ElementType<? extends Scalar> type : Target.TYPES) {
                calls.add(call(Target.VECTOR, context, type));
                calls.add(call(Target.NATIVE, context, type));
            }
            Allocations.assertAtMostWhenWarm(512, calls);
        }
    }

    private <T extends Scalar> Runnable call(Target target, Context context, ElementType<T> type) {
        Layout layout = Layout.vector(4099);
        Operand<T> x =
                target.buffer(context, type, Numbers.random(random, type, 4099)).as(layout);
        Operand<T> y =
                target.buffer(context, type, Numbers.random(random, type, 4099)).as(layout);
        var c = target.buffer(context, real(type), 0.6).as(Layout.vector(1));
        var s = target.buffer(context, real(type), 0.8).as(Layout.vector(1));
        return () -> Rotations.rot(context, x, y, c, s);
    }
}
