package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.banded.BandedMatrix;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Strided batches large enough for the CPU's pipeline, which must give the bits and codes of the interleaved layout. */
class StridedBatchTest {
    private static final Problem.Form TRIDIAGONAL = Problem.Form.TRIDIAGONAL;

    /** Eight packs of the widest vector, and a few members that fill none. */
    private static final int COUNT = 131;

    private final Random random = new Random(13);

    static Stream<Arguments> onTheCpu() {
        return Target.withTypes()
                .filter(arguments -> !Target.GPU.equals(arguments.get()[0]));
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("onTheCpu")
    <T extends Scalar> void dominantSystemsOfOrdersAroundWholeVectors(Target target, ElementType<T> type) {
        for (int order : new int[] {32, 33, 34, 47}) {
            Problem<T> problem = Problem.dominant(type, TRIDIAGONAL, order, COUNT, random);
            double[] b = Numbers.random(random, type, order * COUNT);
            boolean transposed = order % 2 == 1;
            double[] x = solveBothWays(
                            target, problem, transposed ? BandedMatrix::transposed : BandedMatrix::withoutPivoting, b)
                    .solution();
            assertThat((transposed ? problem.transposed() : problem).backwardError(x, b))
                    .isLessThan(4);
        }
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("onTheCpu")
    <T extends Scalar> void oneMemberNeedsAnExchangeOrFails(Target target, ElementType<T> type) {
        int order = 35;
        for (int odd : new int[] {0, 3, 69, 127}) {
            Problem<T> problem = Problem.of(type, TRIDIAGONAL, order, COUNT, (member, row, offset, _) -> {
                if (member == odd && row == order - 2 && offset <= 0) {
                    return 0;
                }
                return offset == 0 ? 4 : 1;
            });
            double[] b = Numbers.random(random, type, order * COUNT);
            double[] x =
                    solveBothWays(target, problem, UnaryOperator.identity(), b).solution();
            assertThat(problem.backwardError(x, b)).isLessThan(4);

            int[] codes = new int[COUNT];
            codes[odd] = order - 1;
            codes[odd + 2] = -2;
            b[(odd + 2) * order * type.parts()] = Double.NaN;
            assertThat(solveBothWays(target, problem, BandedMatrix::withoutPivoting, b)
                            .codes())
                    .isEqualTo(codes);
        }
    }

    /** So many short systems are stacked, here with a last stack that is not full, and with one that needs exchanges. */
    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("onTheCpu")
    <T extends Scalar> void manyShortSystems(Target target, ElementType<T> type) {
        assertSolvesStacks(target, type, -1);
        assertSolvesStacks(target, type, 419);
    }

    private <T extends Scalar> void assertSolvesStacks(Target target, ElementType<T> type, int exchanged) {
        Problem<T> problem = Problem.of(
                type,
                TRIDIAGONAL,
                33,
                16 * 49,
                (member, row, offset, _) ->
                        offset != 0 ? random.nextDouble(1, 2) : member == exchanged && row == 0 ? 0x1p-50 : 8);
        double[] b = Numbers.random(random, type, 33 * problem.count());
        double[] x = solveBothWays(target, problem, UnaryOperator.identity(), b).solution();
        assertThat(problem.backwardError(x, b)).isLessThan(4);
    }

    /** The interleaved rows of so many members are touched ahead. */
    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("onTheCpu")
    <T extends Scalar> void aWideBatch(Target target, ElementType<T> type) {
        Problem<T> problem = Problem.dominant(type, TRIDIAGONAL, 11, (1 << 14) / type.bytes(), random);
        double[] b = Numbers.random(random, type, 11 * problem.count());
        double[] x = solveBothWays(target, problem, BandedMatrix::transposed, b).solution();
        assertThat(problem.transposed().backwardError(x, b)).isLessThan(4);
    }

    /** Elimination in order would succeed here, and lose the answer. */
    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource("onTheCpu")
    <T extends Scalar> void aTinyPivotIsExchanged(Target target, ElementType<T> type) {
        Problem<T> problem = Problem.of(
                type,
                TRIDIAGONAL,
                32,
                COUNT,
                (member, row, offset, _) -> offset != 0 ? 1 : member == 37 && row == 0 ? 0x1p-50 : 4);
        double[] b = Numbers.random(random, type, 32 * COUNT);
        assertThat(problem.backwardError(
                        solveBothWays(target, problem, UnaryOperator.identity(), b)
                                .solution(),
                        b))
                .isLessThan(4);
    }

    private static <T extends Scalar> Rig.Result solveBothWays(
            Target target, Problem<T> problem, UnaryOperator<BandedMatrix<T>> view, double[] b) {
        try (Rig rig = new Rig(target)) {
            Rig.Result expected = rig.solve(problem, view, Arrangement.INTERLEAVED, b);
            Arrangement arrangement = problem.order() % 2 == 0 ? Arrangement.STRIDED : Arrangement.PADDED;
            Rig.Result result = rig.solve(problem, view, arrangement, b);
            assertThat(result.codes()).isEqualTo(expected.codes());
            for (int member = 0; member < problem.count(); member++) {
                if (expected.codes()[member] == 0) {
                    assertArrayEquals(expected.member(member), result.member(member));
                }
            }
            return result;
        }
    }
}
