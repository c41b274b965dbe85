package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.banded.BandedMatrix;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Systems long enough to be split, which must behave as sequential elimination does. */
class LongSystemTest {
    private static final Problem.Form TRIDIAGONAL = Problem.Form.TRIDIAGONAL;
    private static final int ORDER = 20_011;

    private final Random random = new Random(6);

    private <T extends Scalar> double backwardError(Target target, Problem<T> problem) {
        double[] b = Numbers.random(random, problem.type(), problem.order());
        try (Rig rig = new Rig(target)) {
            return problem.backwardError(rig.solve(problem, b).solution(), b);
        }
    }

    /** The orders lie around the first that the CPU splits, and around one whose chunks leave only the last row. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void dominantSystems(Target target, ElementType<T> type) {
        int[] orders = {16_383, 16_384, 16_385, 16_386, 16_387, 16_418};
        try (Rig rig = new Rig(target)) {
            for (int k = 0; k < orders.length; k++) {
                Problem<T> problem = Problem.dominant(type, TRIDIAGONAL, orders[k], k == 2 ? 2 : 1, random);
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

    /**
     * In the second difference no influence decays, so a truncated scheme fails. In single precision, so long a one is
     * singular to working precision.
     */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void weaklyDominantSystem(Target target, ElementType<T> type) {
        Problem<T> problem =
                Problem.of(type, TRIDIAGONAL, ORDER, 1, (_, _, offset, part) -> part == 1 ? 0 : offset == 0 ? 2 : -1);
        if (type.isSinglePrecision()) {
            try (Rig rig = new Rig(target)) {
                assertThat(rig.solve(problem, Numbers.random(random, type, ORDER))
                                .codes()[0])
                        .isPositive();
            }
        } else {
            assertThat(backwardError(target, problem)).isLessThan(4);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void oneTinyPivotAnywhere(Target target, ElementType<T> type) {
        for (int place : new int[] {0, 1, 625, 626, 9000, ORDER - 2}) {
            Problem<T> problem = Problem.of(type, TRIDIAGONAL, ORDER, 1, (_, row, offset, _) -> {
                if (row == place && offset <= 0) {
                    return offset == 0 ? 0x1p-50 : 0;
                }
                return offset == 0 ? 4 : 1;
            });
            assertThat(backwardError(target, problem)).isLessThan(4);
        }
    }

    /** No entry of this solution overflows, but the sum by which the CPU watches for failures does. */
    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void aHugeSolutionIsNoFailure(Target target, ElementType<T> type) {
        Problem<T> problem = Problem.of(type, TRIDIAGONAL, ORDER, 1, (_, _, offset, _) -> offset == 0 ? 1 : 0.125);
        double[] b = Numbers.random(random, type, ORDER);
        Arrays.fill(b, 3000, 3500, type.isSinglePrecision() ? 0x1p123 : 0x1p1019);
        try (Rig rig = new Rig(target)) {
            double[] x = rig.solve(problem, UnaryOperator.identity(), Arrangement.STRIDED, b)
                    .solution();
            assertThat(problem.backwardError(x, b)).isLessThan(4);
        }
    }

    /** With free ends the second difference is singular, though every row is weakly dominant. */
    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void failuresAreThoseOfSequentialElimination(Target target, ElementType<T> type) {
        double[] b = Numbers.random(random, type, ORDER);
        try (Rig rig = new Rig(target)) {
            for (int[] ends : new int[][] {{0, ORDER - 1}, {700, 9000}}) {
                Problem<T> free = Problem.of(type, TRIDIAGONAL, ORDER, 1, (_, row, offset, _) -> {
                    if (row == ends[0] || row == ends[1]) {
                        return offset == 0 ? 1 : offset == (row == ends[0] ? 1 : -1) ? -1 : 0;
                    }
                    return offset != 0 ? -1 : row > ends[0] && row < ends[1] ? 2 : 4;
                });
                assertThat(rig.solve(free, BandedMatrix::withoutPivoting, Arrangement.STRIDED, b)
                                .codes())
                        .containsExactly(ends[1] + 1);
            }
            b[12_345] = Double.NaN;
            assertThat(rig.solve(Problem.dominant(type, TRIDIAGONAL, ORDER, 1, random), b)
                            .codes())
                    .containsExactly(-2);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void everyFormThatNeedsExchanges(Target target) {
        ElementType<Float64> type = ElementType.FLOAT64;
        double[] b = Numbers.random(random, type, 2 * ORDER);
        try (Rig rig = new Rig(target)) {
            for (Problem.Form form : Problem.Form.values()) {
                Problem<Float64> problem = Problem.mixed(type, form, ORDER, 1, random);
                assertThat(problem.backwardError(rig.solve(problem, b).solution(), b))
                        .isLessThan(4);
            }
        }
    }
}
