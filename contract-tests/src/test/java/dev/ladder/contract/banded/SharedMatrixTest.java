package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.banded.BandedMatrix;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One matrix for several groups of sides, which must give the bits of sides that lie side by side. */
@Tag("widths")
class SharedMatrixTest {
    private static final String ON_THE_CPU = "dev.ladder.contract.banded.StridedBatchTest#onTheCpu";

    /** Three groups of the widest vectors, and a few sides that fill none. */
    private static final int SIDES = 198;

    private final Random random = new Random(14);

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource(ON_THE_CPU)
    <T extends Scalar> void ordersAroundWholeVectors(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            for (int order : type.isComplex() ? new int[] {128} : new int[] {128, 129, 143, 1024}) {
                Problem<T> problem = Problem.dominant(type, Problem.Form.TRIDIAGONAL, order, 1, random);
                double[] b = Numbers.random(random, type, order * SIDES);
                double[] x = rig.solve(problem, BandedMatrix::withoutPivoting, Arrangement.PADDED, b)
                        .solution();
                assertThat(problem.backwardError(x, b)).isLessThan(4);
                assertArrayEquals(
                        rig.solve(problem, UnaryOperator.identity(), Arrangement.ROW_MAJOR, b)
                                .solution(),
                        x);
            }
        }
    }

    /** The members lie in runs of 99, so some group of lanes straddles a gap. */
    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource(ON_THE_CPU)
    <T extends Scalar> void aMemberThatIsNotFiniteFailsAlone(Target target, ElementType<T> type) {
        int order = 131;
        int length = order * type.parts();
        Problem<T> problem = Problem.dominant(type, Problem.Form.TRIDIAGONAL, order, 1, random);
        double[] b = Numbers.random(random, type, order * SIDES);
        int[] codes = new int[SIDES];
        for (int member : new int[] {0, 70, 150, SIDES - 1}) {
            b[member * length + member % order] = Double.NaN;
            codes[member] = -2;
        }
        Layout shared = Layout.vector(order).batched(SIDES, 0);
        Layout runs = Layout.vector(order).batched(SIDES / 2, order + 1).batched(2, 100L * order + 200);
        try (Rig rig = new Rig(target)) {
            List<Placed<T>> diagonals = Arrays.stream(problem.diagonals())
                    .map(diagonal -> rig.place(type, shared, repeated(diagonal)))
                    .toList();
            Rig.Staged<T> staged = rig.stage(problem, diagonals);
            Rig.Result result = rig.solve(staged, staged.matrix(), rig.place(type, runs, b));
            assertThat(result.codes()).isEqualTo(codes);
            for (int member = 0; member < SIDES; member++) {
                double[] side = Arrays.copyOfRange(b, member * length, (member + 1) * length);
                if (codes[member] == 0) {
                    assertThat(problem.backwardError(result.member(member), side))
                            .isLessThan(4);
                }
            }
        }
    }

    private static double[] repeated(double[] diagonal) {
        double[] all = new double[diagonal.length * SIDES];
        Arrays.setAll(all, i -> diagonal[i % diagonal.length]);
        return all;
    }
}
