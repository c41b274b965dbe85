package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Small systems worked by hand, each of a kind that has broken other solvers. */
class KnownAnswerTest {
    private static final double[] ONE_TO_FOUR = {1, 2, 3, 4};

    private static double[] of(double... numbers) {
        return numbers;
    }

    private static <T extends Scalar> void assertSolves(Rig rig, Problem<T> problem, double[] b, double[] x) {
        ElementType<T> type = problem.type();
        double[] got = rig.solve(problem, Problem.widen(type, b)).solution();
        assertThat(Numbers.relativeError(got, Problem.widen(type, x))).isLessThan(8 * type.epsilon());
    }

    private static <T extends Scalar> Problem<T> tridiagonal(ElementType<T> type, double[]... diagonals) {
        return Problem.real(type, Problem.Form.TRIDIAGONAL, diagonals[1].length, diagonals);
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void smallSystems(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            assertSolves(
                    rig,
                    tridiagonal(type, of(0, 1, 2, 3), of(5, 6, 7, 8), of(2, 1, -1, 0)),
                    of(1, -8, 21, -23),
                    of(1, -2, 3, -4));
            for (double first : of(0, 0x1p-60)) {
                assertSolves(
                        rig,
                        tridiagonal(type, of(0, 2, 1, 1), of(first, 1, 0, 3), of(1, 3, 2, 0)),
                        of(2, 13, 10, 15),
                        ONE_TO_FOUR);
            }
            assertSolves(rig, tridiagonal(type, of(0, 2), of(3, 5), of(1, 0)), of(1, -8), of(1, -2));
            assertSolves(rig, tridiagonal(type, of(0), of(4), of(0)), of(10), of(2.5));
            Problem<T> ring =
                    Problem.real(type, Problem.Form.PERIODIC, 4, of(1, 1, 1, 1), of(4, 5, 6, 7), of(2, 2, 2, 2));
            assertSolves(rig, ring, of(12, 17, 28, 33), ONE_TO_FOUR);
            assertSolves(
                    rig,
                    stencil(type, Problem.Form.PENTADIAGONAL, 5, 1, of(1, -4, 7, -4, 1)),
                    of(2, 2, 3, -2, 22),
                    of(1, 2, 3, 4, 5));
            // A cyclic shift: without its corner the matrix is singular, which defeats the Sherman-Morrison formula.
            assertSolves(rig, stencil(type, Problem.Form.PERIODIC, 4, 1, of(0, 0, 1)), of(2, 3, 4, 1), ONE_TO_FOUR);
            if (type.isComplex()) {
                Problem<T> problem = Problem.of(
                        type, Problem.Form.TRIDIAGONAL, 3, 1, (_, _, offset, part) -> offset == 0 ? 1 + part : -part);
                double[] x = rig.solve(problem, of(2, 2, -2, 1, 0, -2)).solution();
                assertThat(Numbers.relativeError(x, of(1, 0, 0, 1, -1, 0))).isLessThan(8 * type.epsilon());
            }
        }
    }

    private static <T extends Scalar> Problem<T> stencil(
            ElementType<T> type, Problem.Form form, int order, int count, double[] stencil) {
        return Problem.of(
                type, form, order, count, (_, _, offset, part) -> part == 0 ? stencil[offset + form.half()] : 0);
    }

    /**
     * Differences on a graded grid, with u = 1 at both ends by a penalty on the diagonal. Pivoting by size alone takes
     * the last row early and loses every digit. The second member has a row that is not dominant above the penalty.
     */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void penaltyRows(Target target, ElementType<T> type) {
        int order = 20;
        try (Rig rig = new Rig(target)) {
            for (Problem.Form form : Problem.Form.values()) {
                Problem<T> problem = Problem.of(type, form, order, 2, (member, row, offset, part) -> {
                    double stencil =
                            offset == 0 ? (member == 1 && row == order - 2 ? 0.75 : 2.25) : -1.0 / Math.pow(offset, 6);
                    boolean penalised = offset == 0 && row % (order - 1) == 0;
                    return part == 1 ? 0 : penalised ? 1e30 : stencil * Math.pow(2, row);
                });
                double[] b = new double[2 * order];
                Arrays.setAll(
                        b,
                        at -> IntStream.rangeClosed(-form.half(), form.half())
                                .filter(offset -> problem.column(at % order, offset) >= 0)
                                .mapToDouble(offset -> problem.part(at / order, at % order, offset, 0))
                                .sum());
                double[] x = rig.solve(problem, Problem.widen(type, b)).solution();
                Arrays.fill(b, 1);
                assertThat(Numbers.relativeError(x, Problem.widen(type, b)))
                        .as("%s", form)
                        .isLessThan(100 * type.epsilon());
            }
        }
    }

    /** A reciprocal of these pivots would overflow or lose digits. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void extremeScales(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            for (double t : type.isSinglePrecision() ? of(0x1p-135, 0x1p123) : of(0x1p-1040, 0x1p1019)) {
                assertSolves(
                        rig,
                        tridiagonal(type, of(0, 2 * t), of(4 * t, 5 * t), of(2 * t, 0)),
                        of(8 * t, 12 * t),
                        of(1, 2));
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void anyAxisOfAGrid(Target target, ElementType<T> type) {
        double[][] sides = {of(0, 2, 3, 4, 12, 14), of(1, 5, 5, 9, 9, 13)};
        try (Rig rig = new Rig(target)) {
            for (int axis = 0; axis < 2; axis++) {
                Buffer<T> beside = rig.buffer(type, Problem.widen(type, -1, -1, -1, -1, -1, -1));
                Buffer<T> diagonal = rig.buffer(type, Problem.widen(type, 3, 3, 3, 3, 3, 3));
                Buffer<T> x = rig.buffer(type, Problem.widen(type, sides[axis]));
                Tridiagonal.batch(rig.context, Layout.alongAxis(axis, 3, 2), beside, diagonal, beside)
                        .solveInPlace(x);
                assertThat(Numbers.relativeError(Numbers.read(x), Problem.widen(type, 1, 2, 3, 4, 5, 6)))
                        .isLessThan(8 * type.epsilon());
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void moreColumnsOrSystemsThanAGridDimensionHolds(Target target) {
        int many = 70_000;
        double[] b = IntStream.range(0, 2 * many)
                .mapToDouble(i -> i % 2 == 0 ? 3 * (i / 2) + 1 : 2 * (i / 2) + 5)
                .toArray();
        try (Rig rig = new Rig(target)) {
            for (int count : new int[] {1, many}) {
                Problem<Float64> problem = Problem.of(
                        ElementType.FLOAT64,
                        Problem.Form.TRIDIAGONAL,
                        2,
                        count,
                        (_, row, offset, _) -> offset == 0 ? 3 + 2 * row : 1 + row);
                double[] x = rig.solve(problem, UnaryOperator.identity(), Arrangement.STRIDED, b)
                        .solution();
                assertThat(IntStream.range(0, many))
                        .allMatch(k -> Math.abs(x[2 * k] - k) + Math.abs(x[2 * k + 1] - 1) < 1e-9);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aMillionUnknownsInAnyShape(Target target) {
        try (Context context = target.open()) {
            double[] ones = new double[1 << 20];
            Arrays.fill(ones, 1);
            Buffer<Float64> beside = target.buffer(
                    context,
                    ElementType.FLOAT64,
                    Arrays.stream(ones).map(one -> -one).toArray());
            Buffer<Float64> diagonal = target.buffer(
                    context,
                    ElementType.FLOAT64,
                    Arrays.stream(ones).map(one -> 3 * one).toArray());
            for (int[] shape : new int[][] {{1 << 20, 1}, {4096, 64}, {200, 1000}, {8, 1 << 17}}) {
                double[] b = new double[shape[0] * shape[1]];
                Arrays.setAll(b, i -> i % shape[0] % (shape[0] - 1) == 0 ? 2 : 1);
                Buffer<Float64> x = target.buffer(context, ElementType.FLOAT64, b);
                Tridiagonal.batch(context, Layout.strided(shape[0], shape[1]), beside, diagonal, beside)
                        .solveInPlace(x);
                assertThat(Arrays.stream(x.toDoubleArray()).allMatch(entry -> Math.abs(entry - 1) < 1e-15))
                        .isTrue();
            }
        }
    }
}
