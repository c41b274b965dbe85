package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.LinearSolver;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded random problems against a dense solve, in every form, layout and type. */
@Tag("widths")
class DenseComparisonTest {
    private static final Arrangement[] ARRANGEMENTS = Arrangement.values();
    private static final int[] COUNTS = {1, 2, 3, 5, 8, 15, 16, 17, 22, 33, 66};

    private final Random random = new Random(4);

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void everyOrderUpToSeventy(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            for (Problem.Form form : Problem.Form.values()) {
                // Beyond the smallest orders, the types take turns.
                for (int order = 1; order <= 70; order += order < 18 ? 1 : 4) {
                    int count = COUNTS[random.nextInt(order < 12 ? COUNTS.length : 4)];
                    compare(
                            rig,
                            type,
                            form,
                            new int[] {order < 18 ? order : order + Target.TYPES.indexOf(type), 1, count},
                            anyArrangement(),
                            anyArrangement());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void everyLayout(Target target, ElementType<T> type) {
        int[][] shapes = {{7, 1, 33}, {10, 1, 48}, {12, 3, 22}, {9, 19, 2}, {17, 37, 1}};
        try (Rig rig = new Rig(target)) {
            for (Problem.Form form : Problem.Form.values()) {
                for (Arrangement arrangement : ARRANGEMENTS) {
                    for (int[] shape : shapes) {
                        compare(rig, type, form, shape, arrangement);
                    }
                }
            }
        }
    }

    /** Compares both directions, solved at once and from factors. The shape is order, columns and count. */
    private <T extends Scalar> void compare(
            Rig rig, ElementType<T> type, Problem.Form form, int[] shape, Arrangement... arrangements) {
        int order = shape[0];
        int count = shape[2];
        boolean pivoted = random.nextInt(3) > 0;
        Problem<T> problem = pivoted
                ? Problem.mixed(type, form, order, count, random)
                : Problem.dominant(type, form, order, count, random);
        Rig.Staged<T> staged = rig.stage(problem, arrangements);
        BandedMatrix<T> plain = pivoted ? staged.matrix() : staged.matrix().withoutPivoting();
        for (BandedMatrix<T> matrix : List.of(plain, plain.transposed())) {
            double[] b = Numbers.random(random, type, order * shape[1] * count);
            double[] expected = (matrix == plain ? problem : problem.transposed()).denseSolve(b);
            try (BandedFactors<T> factors = matrix.factor()) {
                for (LinearSolver<T> solver : List.of(matrix, factors)) {
                    Placed<T> x = rig.place(type, arrangements[0], order, shape[1], count, b);
                    assertThat(Numbers.relativeError(
                                    rig.solve(staged, solver, x).solution(), expected))
                            .as("%s %s %s", form, Arrays.toString(shape), Arrays.toString(arrangements))
                            .isLessThan(8 * type.epsilon());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void sharedCoefficients(Target target, ElementType<T> type) {
        int order = 13;
        try (Rig rig = new Rig(target)) {
            for (Problem.Form form : Problem.Form.values()) {
                for (Arrangement arrangement : ARRANGEMENTS) {
                    int count = COUNTS[1 + random.nextInt(COUNTS.length - 1)];
                    int columns = 1 + random.nextInt(4);
                    Problem<T> one = Problem.mixed(type, form, order, 1, random);
                    double[] b = Numbers.random(random, type, order * columns * count);
                    double[] expected = one.denseSolve(b);
                    for (int shared = 0; shared <= one.diagonals().length + 1; shared++) {
                        Rig.Staged<T> staged = shared > one.diagonals().length
                                ? rig.stage(one, Arrangement.PADDED)
                                : withStrideZero(rig, one, count, shared);
                        try (BandedFactors<T> factors = staged.matrix().factor()) {
                            for (LinearSolver<T> solver : List.of(staged.matrix(), factors)) {
                                Placed<T> x = rig.place(type, arrangement, order, columns, count, b);
                                assertThat(Numbers.relativeError(
                                                rig.solve(staged, solver, x).solution(), expected))
                                        .isLessThan(8 * type.epsilon());
                            }
                        }
                    }
                }
            }
        }
    }

    /** Repeats one matrix, with its first {@code shared} diagonals at batch stride 0. */
    private static <T extends Scalar> Rig.Staged<T> withStrideZero(Rig rig, Problem<T> one, int count, int shared) {
        Problem<T> all = Problem.of(
                one.type(), one.form(), one.order(), count, (_, row, offset, part) -> one.part(0, row, offset, part));
        List<Placed<T>> placed = new ArrayList<>();
        for (double[] diagonal : all.diagonals()) {
            Layout layout = Layout.vector(one.order()).batched(count, placed.size() < shared ? 0 : one.order());
            placed.add(rig.place(one.type(), layout, diagonal));
        }
        return rig.stage(all, placed);
    }

    /** Entries of one size make any row a likely pivot, and the condition number anything. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void pivotingIsBackwardStable(Target target, ElementType<T> type) {
        int[][] shapes = {{3, 200}, {4, 90}, {40, 150}, {150, 130}, {700, 5}};
        try (Rig rig = new Rig(target)) {
            for (Problem.Form form : Problem.Form.values()) {
                for (int[] shape : shapes) {
                    Problem<T> problem =
                            Problem.of(type, form, shape[0], shape[1], (_, _, _, _) -> random.nextDouble(-1, 1));
                    double[] b = Numbers.random(random, type, shape[0] * shape[1]);
                    Arrangement arrangement = shape[0] % 20 == 0 ? Arrangement.STRIDED : Arrangement.INTERLEAVED;
                    double[] x = rig.solve(problem, UnaryOperator.identity(), arrangement, b)
                            .solution();
                    assertThat(problem.backwardError(x, b))
                            .as("%s of order %d", form, shape[0])
                            .isLessThan(8);
                }
            }
        }
    }

    private Arrangement anyArrangement() {
        return ARRANGEMENTS[random.nextInt(ARRANGEMENTS.length)];
    }
}
