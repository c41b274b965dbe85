package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.banded.BandedMatrix;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Codes;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Dominant periodic tridiagonal systems, where the influence of the corners dies away very quickly or very slowly. */
class PeriodicTest {
    private static final String ON_THE_CPU = "dev.ladder.contract.banded.StridedBatchTest#onTheCpu";
    private static final Problem.Form PERIODIC = Problem.Form.PERIODIC;

    /** One line takes the plain kernels, and this many the vector ones. */
    private static final int[] COLUMNS = {1, 17};

    private final Random random = new Random(23);

    private static <T extends Scalar> Problem<T> stencil(ElementType<T> type, int order, double... entries) {
        return Problem.of(type, PERIODIC, order, 1, (_, _, offset, part) -> part == 0 ? entries[offset + 1] : 0);
    }

    private static double[] repeated(double[] line, int times) {
        double[] lines = new double[line.length * times];
        Arrays.setAll(lines, at -> line[at % line.length]);
        return lines;
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void theSmallestOrders(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            for (int order = 1; order <= 4; order++) {
                for (int[] shape : new int[][] {{1, 1}, {1, 19}, {19, 1}}) {
                    Problem<T> problem = Problem.dominant(type, PERIODIC, order, shape[0], random);
                    double[] b = Numbers.random(random, type, order * shape[0] * shape[1]);
                    double[] x = rig.solve(problem, BandedMatrix::transposed, Arrangement.PADDED, b)
                            .solution();
                    assertThat(Numbers.relativeError(x, problem.transposed().denseSolve(b)))
                            .isLessThan(4 * type.epsilon());
                }
            }
        }
    }

    /** The solution halves from one unknown to the next, over far more than half of the type's range. */
    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource(ON_THE_CPU)
    <T extends Scalar> void aHugeSourceKeepsItsDigitsFarAway(Target target, ElementType<T> type) {
        int exponent = type.isSinglePrecision() ? 95 : 950;
        int order = 5 * exponent;
        try (Rig rig = new Rig(target)) {
            for (int source : new int[] {0, order / 2, order - 1}) {
                double[] b = new double[order];
                b[source] = Math.scalb(3.0, exponent);
                for (int columns : COLUMNS) {
                    double[] x = rig.solve(stencil(type, order, -2, 5, -2), repeated(Problem.widen(type, b), columns))
                            .solution();
                    for (int distance = -2 * exponent; distance <= 2 * exponent; distance++) {
                        double unknown = x[Math.floorMod(source + distance, order) * type.parts()];
                        assertThat(Math.abs(Math.scalb(unknown, Math.abs(distance) - exponent) - 1))
                                .as("%d from row %d", distance, source)
                                .isLessThan((4 + Math.abs(distance)) * type.epsilon());
                    }
                }
            }
        }
    }

    /** Rounding errors travel all round such a ring. A constant side makes them add up. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aBarelyDominantRingHasASmallBackwardError(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            for (int order : new int[] {3001, 16_500}) {
                double[] constant = new double[order * type.parts()];
                Arrays.fill(constant, 0.7);
                for (double margin : new double[] {1024 * type.epsilon(), 1e-4, 2.1e-3}) {
                    for (double[] b : List.of(constant, Numbers.random(random, type, order))) {
                        Problem<T> problem = stencil(type, order, -1, 2 + margin, -1);
                        assertThat(problem.backwardError(rig.solve(problem, b).solution(), b))
                                .as("order %d, margin %g", order, margin)
                                .isLessThan(target == Target.GPU ? 16 : 4);
                    }
                }
            }
        }
    }

    /** The orders lie around the first that the CPU splits, and around one whose chunks leave only the last row. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void longRings(Target target, ElementType<T> type) {
        int[] orders = {16_383, 16_384, 16_385, 16_386, 16_387, 16_418};
        try (Rig rig = new Rig(target)) {
            for (int k = 0; k < orders.length; k++) {
                Problem<T> problem = Problem.dominant(type, PERIODIC, orders[k], k == 2 ? 2 : 1, random);
                double[] b = Numbers.random(random, type, orders[k] * (k == 2 || k == 3 ? 2 : 1));
                boolean transposed = k % 2 == 1;
                double[] x = rig.solve(
                                problem,
                                matrix -> transposed ? matrix.transposed() : matrix.withoutPivoting(),
                                Arrangement.values()[k],
                                b)
                        .solution();
                assertThat((transposed ? problem.transposed() : problem).backwardError(x, b))
                        .isLessThan(4);
            }
        }
    }

    /** Only unknown 3 overflows, and only through the corner: it is its side plus half of unknown 2. */
    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource(ON_THE_CPU)
    <T extends Scalar> void anOverflowThroughTheCornerIsReported(Target target, ElementType<T> type) {
        double largest = type.isSinglePrecision() ? Float.MAX_VALUE : Double.MAX_VALUE;
        double[] b = new double[9];
        b[3] = 0.99 * largest;
        b[8] = 0.5 * largest;
        try (Rig rig = new Rig(target)) {
            for (int columns : COLUMNS) {
                Rig.Result result = rig.solve(stencil(type, 9, -0.5, 1, 0), repeated(Problem.widen(type, b), columns));
                assertThat(result.codes()).containsExactly(Codes.NOT_FINITE);
                assertThat(Arrays.stream(result.x())).allMatch(x -> x.isNaN());
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void theLastUnknownMayHaveAnyUnit(Target target, ElementType<T> type) {
        int order = 12;
        try (Rig rig = new Rig(target)) {
            for (double unit : new double[] {0x1p-80, 0x1p20, 0x1p80}) {
                Problem<T> problem = Problem.of(type, PERIODIC, order, 1, (_, row, offset, part) -> {
                    double entry = part == 1 ? 0 : offset == 0 ? 4 : -1;
                    return Math.floorMod(row + offset, order) == order - 1 ? entry * unit : entry;
                });
                double[] expected = new double[order];
                Arrays.fill(expected, 0.5);
                double[] b = Problem.widen(
                        type, Arrays.stream(expected).map(half -> 2 * half).toArray());
                for (UnaryOperator<BandedMatrix<T>> view : List.<UnaryOperator<BandedMatrix<T>>>of(
                        UnaryOperator.identity(), BandedMatrix::withoutPivoting)) {
                    double[] x =
                            rig.solve(problem, view, Arrangement.STRIDED, b).solution();
                    x[(order - 1) * type.parts()] *= unit;
                    assertThat(Numbers.relativeError(x, Problem.widen(type, expected)))
                            .isLessThan(8 * type.epsilon());
                }
            }
        }
    }
}
