package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.banded.BandedMatrix;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The matrices and sizes with which hipSPARSE and rocSPARSE test their banded solvers. */
class SparseLibraryTablesTest {
    private static final int[] ORDERS = {2, 3, 7, 11, 17, 32, 77, 142, 231, 256, 456, 511, 512, 513, 1107, 1804, 3380};
    private static final int[] COUNTS = {299, 213, 111, 299, 45, 111, 45, 27, 27, 10, 10, 3, 10, 2, 3, 2, 1};

    private final Random random = new Random(11);

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void constantSymmetricMatrix(Target target, ElementType<T> type) {
        int size = 512;
        Problem<T> problem = Problem.of(
                type, Problem.Form.TRIDIAGONAL, size, 1, (_, _, offset, part) -> part == 1 ? 0 : offset == 0 ? 2 : 1);
        double[] b = new double[size * size * type.parts()];
        Arrays.setAll(b, at -> at % type.parts() == 0 ? 3 : 0);
        try (Rig rig = new Rig(target)) {
            double[] x = rig.solve(problem, BandedMatrix::withoutPivoting, Arrangement.PADDED, b)
                    .solution();
            assertThat(problem.backwardError(x, b)).isLessThan(32);
        }
    }

    /** The sizes take turns at one matrix with many sides, a strided batch, and two kinds of interleaved batch. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void randomDominantMatrices(Target target, ElementType<T> type) {
        int turn = Target.TYPES.indexOf(type);
        try (Rig rig = new Rig(target)) {
            for (int k = 0; k < ORDERS.length; k++) {
                int kind = (k + turn) % 4;
                Problem<T> problem = Problem.of(
                        type,
                        kind == 3 ? Problem.Form.PENTADIAGONAL : Problem.Form.TRIDIAGONAL,
                        ORDERS[k],
                        kind == 0 ? 1 : COUNTS[k],
                        (_, _, offset, _) -> offset == 0 ? random.nextInt(17, 33) : random.nextInt(1, 9));
                double[] b = random.ints((long) ORDERS[k] * COUNTS[k] * type.parts(), -10, 11)
                        .asDoubleStream()
                        .toArray();
                Arrangement arrangement = kind < 2 ? Arrangement.PADDED : Arrangement.INTERLEAVED;
                for (UnaryOperator<BandedMatrix<T>> view : List.<UnaryOperator<BandedMatrix<T>>>of(
                        UnaryOperator.identity(), BandedMatrix::withoutPivoting)) {
                    assertThat(problem.backwardError(
                                    rig.solve(problem, view, arrangement, b).solution(), b))
                            .isLessThan(4);
                }
            }
        }
    }
}
