package dev.ladder.contract.bands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.LinearSolver;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Allocations;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A bare right-hand side for one tridiagonal matrix takes shortcuts, which must change neither a bit nor a verdict. */
class OneLineTest {
    private final Random random = new Random(29);

    /** Rows of diffusion, (-r, 1 + 2 r, -r), times a scale. Complex ones have a little more in their imaginary parts. */
    private static <T extends Scalar> Tridiagonal<T> diffusion(
            Target target, Context context, ElementType<T> type, int order, IntToDoubleFunction r, double scale) {
        double[] beside = new double[order * type.parts()];
        double[] main = new double[beside.length];
        for (int k = 0; k < main.length; k++) {
            double rate = r.applyAsDouble(k / type.parts());
            beside[k] = scale * (k % type.parts() == 0 ? -rate : 0.01);
            main[k] = scale * (k % type.parts() == 0 ? 1 + 2 * rate : 0.25);
        }
        Buffer<T> off = target.buffer(context, type, beside);
        return Tridiagonal.batch(context, Layout.vector(order), off, target.buffer(context, type, main), off);
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void bitsAndVerdictsAreThoseOfAnOperand(Target target, ElementType<T> type) {
        double tiny = type.isSinglePrecision() ? 0x1p-120 : 0x1p-1016;
        try (Context context = target.open()) {
            for (int order : new int[] {1, 2, 16, 77, 200, 301}) {
                // The third forgets quickly only in the middle, and the last needs exchanges.
                for (IntToDoubleFunction r : List.<IntToDoubleFunction>of(
                        _ -> 0.1, _ -> 25, i -> Math.abs(i - order / 2) < 4 ? 1e-5 : 30, _ -> -0.43)) {
                    for (double scale : new double[] {1, tiny}) {
                        Tridiagonal<T> a = diffusion(target, context, type, order, r, scale);
                        try (BandedFactors<T> factors = a.factor()) {
                            for (double[] b : sides(type, order, tiny)) {
                                compare(target, context, a, b);
                                compare(target, context, factors, b);
                            }
                        }
                    }
                }
            }
        }
    }

    /** Random, zero, a unit vector, tiny, huge, and with a NaN in each half. */
    private List<double[]> sides(ElementType<?> type, int order, double tiny) {
        double[] b = Numbers.random(random, type, order);
        List<IntToDoubleFunction> kinds = List.of(
                k -> b[k],
                _ -> -0.0,
                k -> k == b.length / 3 ? 1 : 0,
                k -> b[k] * tiny * 0x1p-10,
                k -> k == b.length * 3 / 4 ? 1 / tiny : 0,
                k -> k == b.length / 5 ? Double.NaN : b[k],
                k -> k == b.length - 1 ? Double.NaN : b[k]);
        return kinds.stream()
                .map(kind -> IntStream.range(0, b.length).mapToDouble(kind).toArray())
                .toList();
    }

    private static <T extends Scalar> void compare(Target target, Context context, LinearSolver<T> a, double[] b) {
        try (BatchStatus wanted = context.newStatus(1);
                BatchStatus got = context.newStatus(1);
                Buffer<T> general = target.buffer(context, a.type(), b.clone());
                Buffer<T> bare = target.buffer(context, a.type(), b.clone())) {
            got.codes().copyFrom(Buffer.wrap(new int[] {1}));
            a.solveInPlace(general.as(Layout.vector(a.order())), wanted);
            a.solveInPlace(bare, got);
            assertThat(got.outcome(0)).isEqualTo(wanted.outcome(0));
            assertThat(Arrays.mismatch(Numbers.read(bare), Numbers.read(general)))
                    .isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void arraysGetTheDenseAnswer(Target target, ElementType<T> type) {
        int order = 150;
        Square a = Square.random(random, type, order, Square.Kind.DOMINANT, (i, j) -> Math.abs(i - j) <= 1);
        double[] b = Numbers.random(random, type, order);
        try (Context context = target.open();
                BandedFactors<T> factors = (BandedFactors<T>) Family.factor(Family.TRIDIAGONAL.matrix(
                        context, order, new Members<>(target, context, type, random, List.of(a))::sharedOperand))) {
            Buffer<T> wrapped = Numbers.wrap(type, b);
            double[] x = Numbers.read(
                    type.isSinglePrecision()
                            ? Buffer.wrap(factors.solve(wrapped.toFloatArray()))
                            : Buffer.wrap(factors.solve(b)));
            assertThat(Numbers.relativeError(x, a.invert().inverse().times(b, type.parts())))
                    .isLessThan(20 * type.epsilon());
        }
    }

    @Test
    void misuseIsRefusedAsEver() {
        Context context = Context.cpu(1);
        double[] main = {4, 4, 4};
        Buffer<Float64> beside = Buffer.wrap(new double[] {1, 1, 1});
        Tridiagonal<Float64> a = Tridiagonal.batch(context, Layout.vector(3), beside, Buffer.wrap(main), beside);
        BandedFactors<Float64> factors = a.factor();
        assertThatThrownBy(() -> a.solveInPlace(main)).hasMessageContaining("overlaps diagonal");
        Buffer<Float64> closed = Buffer.wrap(new double[3]);
        closed.close();
        for (LinearSolver<Float64> solver : List.of(a, factors)) {
            assertThatThrownBy(() -> solver.solveInPlace(new double[4])).hasMessageContaining("must have 3");
            assertThatThrownBy(() -> solver.solveInPlace(new float[3])).isInstanceOf(IllegalArgumentException.class);
            assertThatThrownBy(() -> solver.solveInPlace(closed)).hasMessageContaining("closed");
            assertThatThrownBy(() -> solver.solve(new double[] {1, Double.NaN, 1}))
                    .isInstanceOf(BreakdownException.class);
            double[] padded = {9, 5, 6, 5};
            solver.solveInPlace(Buffer.wrap(padded).slice(1, 3));
            assertThat(Numbers.relativeError(padded, new double[] {9, 1, 1, 1})).isLessThan(1e-15);
        }
        context.close();
        assertThatThrownBy(() -> a.solve(new double[3])).hasMessageContaining("context is closed");
        assertThatThrownBy(() -> factors.solve(new double[3])).hasMessageContaining("context is closed");
    }

    @Test
    void aSolveWithFactorsAllocatesNothing() {
        double[] beside = {1, 1};
        double[] x = {1, 2, 3};
        try (BandedFactors<Float64> factors =
                Tridiagonal.of(beside, new double[] {4, 4, 4}, beside).factor()) {
            Runnable call = () -> factors.solveInPlace(x);
            assertThat(IntStream.range(0, 9)
                            .mapToLong(_ -> Allocations.of(call))
                            .min())
                    .hasValue(0);
        }
    }
}
