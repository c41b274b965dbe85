package dev.ladder.contract.grids;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ladder.Context;
import dev.ladder.LinearSolver;
import dev.ladder.SimulatedDevice;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Diagonals that are short or constant, and the remedies for slips in giving them. */
class DiagonalFormsTest {
    private static final ElementType<Float64> TYPE = ElementType.FLOAT64;

    private static Layout batch(boolean interleaved, int length, int count) {
        return interleaved ? Layout.interleaved(length, count) : Layout.strided(length, count);
    }

    private static <T extends Scalar> void assertSolves(
            Site site, Context context, Systems<T> systems, BandedMatrix<T> matrix, boolean periodic, Layout lines) {
        try (BandedFactors<T> factors = matrix.factor()) {
            for (LinearSolver<T> solver : List.of(matrix, factors)) {
                for (Transpose transpose : List.of(Transpose.NONE, Transpose.CONJUGATE_TRANSPOSE)) {
                    double[] want = systems.numbers(systems.order * lines.count());
                    Placed<T> x = site.place(context, systems.type, lines, systems.times(want, periodic, transpose));
                    solver.solveInPlace(x.operand(), transpose);
                    systems.assertClose(x.read(), want);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Site.WITH_TYPES)
    <T extends Scalar> void batchesTakeOffDiagonalsWithoutPadding(Site site, ElementType<T> type) {
        try (Context context = site.open()) {
            for (int half = 1; half <= 2; half++) {
                for (int order : new int[] {1, 2, 3, 33}) {
                    for (int form = 0; form < 4; form++) {
                        Systems<T> systems = new Systems<>(type, half, order, order > 3 && form < 2 ? 150 : 19);
                        assertSolvesShort(
                                site, context, form < 2 ? systems : systems.needingExchanges(), form % 2 == 1);
                    }
                }
            }
        }
    }

    private static <T extends Scalar> void assertSolvesShort(
            Site site, Context context, Systems<T> systems, boolean interleaved) {
        List<Placed<T>> diagonals = IntStream.rangeClosed(0, 2 * systems.half)
                .mapToObj(k -> site.place(
                        context,
                        systems.type,
                        batch(interleaved, systems.insideLength(k), systems.count),
                        systems.inside(k)))
                .toList();
        BandedMatrix<T> matrix =
                Systems.over(context, diagonals.stream().map(Placed::operand).toList(), false);
        assertSolves(site, context, systems, matrix, false, batch(interleaved, systems.order, systems.count));
        diagonals.forEach(Placed::assertUntouched);
    }

    @ParameterizedTest
    @MethodSource(Site.WITH_TYPES)
    <T extends Scalar> void anyDiagonalsMayBeConstant(Site site, ElementType<T> type) {
        try (Context context = site.open()) {
            for (int half = 1; half <= 2; half++) {
                for (int form = 0; form < 8; form++) {
                    boolean mainIsConstant = (form & 1) != 0;
                    boolean periodic = (form & 2) != 0;
                    Layout lines = batch((form & 4) != 0, 33, half == 1 && !periodic ? 150 : 19);
                    Systems<T> systems = new Systems<>(type, half, 33, lines.count());
                    List<Operand<T>> diagonals = new ArrayList<>();
                    for (int k = 0; k <= 2 * half; k++) {
                        diagonals.add(
                                (k == half) == mainIsConstant
                                        ? systems.constant(k, periodic || k > half ? 33 : systems.insideLength(k))
                                        : site.place(context, type, lines, systems.diagonals[k])
                                                .operand());
                    }
                    assertSolves(site, context, systems, Systems.over(context, diagonals, periodic), periodic, lines);
                }
            }
        }
    }

    private static double[] coefficients(Systems<?> systems) {
        return IntStream.rangeClosed(0, 2 * systems.half)
                .mapToObj(k -> systems.repeat(k, 1))
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    @ParameterizedTest
    @MethodSource(Site.WITH_TYPES)
    <T extends Scalar> void numbersMakeOneMatrixForAllLines(Site site, ElementType<T> type) {
        try (Context context = site.open()) {
            for (int order : new int[] {1, 2, 5, 33}) {
                Systems<T> three = new Systems<>(type, 1, order, 1);
                Systems<T> five = new Systems<>(type, 2, order, 1);
                Tridiagonal<T> narrow = Tridiagonal.constant(context, type, order, coefficients(three));
                Pentadiagonal<T> wide = Pentadiagonal.constant(context, type, order, coefficients(five));
                for (Layout lines : List.of(Layout.vector(order), Layout.alongAxis(1, 3, order, 7))) {
                    assertSolves(site, context, three, narrow, false, lines);
                    assertSolves(site, context, three, narrow.periodic(), true, lines);
                    assertSolves(site, context, five, wide, false, lines);
                    assertSolves(site, context, five, wide.periodic(), true, lines);
                }
            }
        }
    }

    @ParameterizedTest
    @FieldSource("dev.ladder.contract.support.Target#TYPES")
    <T extends Scalar> void numbersNeedNoContext(ElementType<T> type) {
        Site site = new Site(Target.SCALAR, false);
        try (Context context = site.open()) {
            Systems<T> three = new Systems<>(type, 1, 9, 1);
            Systems<T> five = new Systems<>(type, 2, 9, 1);
            Tridiagonal<T> narrow = Tridiagonal.constant(type, 9, coefficients(three));
            assertSolves(site, context, three, narrow, false, Layout.vector(9));
            assertSolves(site, context, three, narrow.periodic(), true, Layout.strided(9, 4));
            assertSolves(
                    site, context, five, Pentadiagonal.constant(type, 9, coefficients(five)), false, Layout.vector(9));
        }
    }

    /** Rows of -1, 5, -2 take a vector of ones to 3, 2, ..., 2, 4. The longest is split. */
    @ParameterizedTest
    @MethodSource(Site.WITH_TYPES)
    <T extends Scalar> void realNumbersServeEveryTypeAndOrder(Site site, ElementType<T> type) {
        try (Context context = site.open()) {
            for (int order : new int[] {4, 5000, 40_000}) {
                int parts = type.parts();
                double[] ones = new double[order * parts];
                Arrays.setAll(ones, at -> at % parts == 0 ? 1 : 0);
                double[] b = Arrays.stream(ones).map(one -> 2 * one).toArray();
                b[0] = 3;
                b[b.length - parts] = 4;
                Buffer<T> x = site.target().buffer(context, type, b);
                Tridiagonal.constant(context, type, order, -1, 5, -2).solveInPlace(x);
                assertThat(Numbers.relativeError(Numbers.read(x), ones)).isLessThan(8 * type.epsilon());
                x = Numbers.wrap(type, b);
                Tridiagonal.constant(type, order, -1, 5, -2).solveInPlace(x);
                assertThat(Numbers.relativeError(Numbers.read(x), ones)).isLessThan(8 * type.epsilon());
            }
        }
    }

    @Test
    void wholeNumbersMeanDoublePrecision() {
        double[] ones = {1, 1, 1};
        try (Context context = Context.cpu(1)) {
            for (double[] x : List.of(
                    Tridiagonal.constant(3, 1, 4, 2).solve(new double[] {6, 7, 5}),
                    Tridiagonal.constant(context, 3, 1, 4, 2).solve(new double[] {6, 7, 5}),
                    Pentadiagonal.constant(3, 1, 2, 20, 4, 8).solve(new double[] {32, 26, 23}),
                    Pentadiagonal.constant(context, 3, 1, 2, 20, 4, 8).solve(new double[] {32, 26, 23}))) {
                assertThat(Numbers.relativeError(x, ones)).isLessThan(1e-15);
            }
            assertThat(Tridiagonal.constant(context, 0, 1, 4, 2).solve(new double[0]))
                    .isEmpty();
        }
    }

    @Test
    void constantsAndPaddingLeaveNothingOnADevice() {
        SimulatedDevice device = new SimulatedDevice();
        try (Context context = device.context()) {
            Buffer<Float64> ones = context.copyOf(new double[] {1, 1, 1});
            for (Tridiagonal<Float64> matrix : List.of(
                    Tridiagonal.constant(context, 3, 1, 4, 1),
                    Tridiagonal.of(
                            context,
                            ones.as(Layout.vector(2)),
                            Operand.constant(TYPE, 3, 4),
                            ones.as(Layout.vector(2))))) {
                assertThat(Numbers.relativeError(matrix.solve(new double[] {5, 6, 5}), ones.toDoubleArray()))
                        .isLessThan(1e-15);
                try (BandedFactors<Float64> factors = matrix.factor()) {
                    assertThat(factors.determinant().logAbs()).isBetween(Math.log(55.999), Math.log(56.001));
                }
                assertThat(device.liveAllocations()).isEqualTo(1);
            }
        }
    }

    private static void assertRefused(ThrowingCallable call, String... words) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContainingAll(words);
    }

    @ParameterizedTest
    @MethodSource(Site.ALL)
    void slipsAreGivenTheirRemedy(Site site) {
        try (Context context = site.open()) {
            Layout layout = Layout.strided(5, 4);
            Buffer<Float64> all = context.allocate(TYPE, 20);
            Buffer<Float64> one = context.allocate(TYPE, 5);
            Buffer<Float64> number = context.allocate(TYPE, 1);
            Operand<Float64> batch = all.as(layout);
            Operand<Float64> shared = one.as(Layout.vector(5));
            String sharing = "Layout.vector(5).batched(4, 0)";
            String constant = "Operand.constant(type, 5, value)";
            assertRefused(
                    () -> Tridiagonal.batch(context, layout, one, one, one), "lower has 5", "one matrix", sharing);
            assertRefused(() -> Tridiagonal.batch(context, layout, all, all, number), "upper has 1", constant);
            assertRefused(() -> Tridiagonal.batch(context, layout, all.slice(0, 16), all, all), "off-diagonals of 4");
            assertRefused(() -> Tridiagonal.of(context, batch, batch, shared), "upper has 1 member", sharing);
            assertRefused(() -> Tridiagonal.of(context, batch, shared, batch), "diagonal has 1 member", sharing);
            assertRefused(() -> Tridiagonal.of(context, number.as(Layout.vector(1)), batch, batch), "lower", constant);
            assertRefused(() -> one.as(layout), "batched(4, 0)");
            assertRefused(() -> number.as(layout), "Operand.constant");
            assertRefused(() -> Tridiagonal.of(new double[1], new double[5], new double[1]), "lower has 1", constant);
            assertRefused(
                    () -> Tridiagonal.of(new double[4], new double[1], new double[4]), "diagonal has 1", "constant");
            assertRefused(
                    () -> Tridiagonal.of(context, all.as(Layout.strided(4, 4)), batch, batch)
                            .periodic(),
                    "lower has 4 entries, but a periodic matrix needs 5");
            assertRefused(() -> Tridiagonal.constant(context, TYPE, 5, 1, 0, 4, 0, 1, 0), "6 coefficients", "takes 3");
            assertRefused(() -> Pentadiagonal.constant(ElementType.COMPLEX64, 5, 1, 4, 1), "5 real ones, or 10");
            assertRefused(() -> Tridiagonal.constant(-1, 1, 4, 1), "order is -1");
            assertRefused(() -> Operand.constant(TYPE, 5, 1, 2), "float64 is real");
        }
    }
}
