package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.banded.BandedMatrix;
import dev.ladder.contract.banded.Problem.Form;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Interleaved batches of a multiple of four members, from which a GPU loads several lines at once. */
class AlignedInterleavedTest {
    private static final List<Form> FORMS = List.of(Form.TRIDIAGONAL, Form.PERIODIC);

    private final Random random = new Random(31);

    /** A thread holds 64 bytes of rows, and lines of over 1024 are cut into tiles. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void dominantLinesOfAnyLength(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            for (Form form : FORMS) {
                for (int[] shape : new int[][] {{1, 4}, {3, 260}, {19, 132}, {100, 4}, {512, 44}, {1031, 36}}) {
                    Problem<T> problem = Problem.dominant(type, form, shape[0], shape[1], random);
                    check(rig, problem, false);
                    check(rig, problem, true);
                }
            }
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void dominantLinesBesideOthers(Target target) {
        try (Rig rig = new Rig(target)) {
            for (Form form : FORMS) {
                check(rig, Problem.mixed(ElementType.FLOAT64, form, 43, 100, random), false);
                check(rig, Problem.mixed(ElementType.FLOAT64, form, 1031, 20, random), false);
            }
        }
    }

    private <T extends Scalar> void check(Rig rig, Problem<T> problem, boolean transposed) {
        double[] b = Numbers.random(random, problem.type(), problem.order() * problem.count());
        UnaryOperator<BandedMatrix<T>> view = transposed ? BandedMatrix::transposed : UnaryOperator.identity();
        double[] x = rig.solve(problem, view, Arrangement.INTERLEAVED, b).solution();
        assertThat((transposed ? problem.transposed() : problem).backwardError(x, b))
                .as("%d %s of order %d", problem.count(), problem.form(), problem.order())
                .isLessThan(4);
    }
}
