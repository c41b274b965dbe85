package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.LinearSolver;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each member reports its own failure, and spoils no other. */
class StatusTest {
    private static final int NOT_FINITE = -2;

    private final Random random = new Random(5);

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void oneSingularMember(Target target, ElementType<T> type) {
        double[] ones = {1, 1, 1, 1, 1, 1, 1, 1, 1};
        Problem<T> problem =
                Problem.real(type, Problem.Form.TRIDIAGONAL, 3, ones, new double[] {4, 4, 4, 1, 2, 1, 2, 2, 2}, ones);
        double[] b = Problem.widen(type, 6, 12, 14, 6, 12, 14, 6, 12, 14);
        try (Rig rig = new Rig(target)) {
            Rig.Result result = rig.solve(problem, b);
            assertThat(result.codes()).containsExactly(0, 3, 0);
            assertThat(Numbers.relativeError(result.member(0), Problem.widen(type, 1, 2, 3)))
                    .isLessThan(8 * type.epsilon());
            assertThat(Numbers.relativeError(result.member(2), Problem.widen(type, 2, 2, 6)))
                    .isLessThan(8 * type.epsilon());

            BandedMatrix<T> matrix = rig.stage(problem, Arrangement.STRIDED).matrix();
            BreakdownException thrown =
                    catchThrowableOfType(BreakdownException.class, () -> matrix.solveInPlace(rig.buffer(type, b)));
            assertThat(thrown).hasMessageStartingWith("matrix 1 is singular");
            assertThat(thrown.reason()).isEqualTo(BreakdownException.Reason.SINGULAR);
            assertThat(thrown.index()).isEqualTo(2);
            assertThat(catchThrowableOfType(BreakdownException.class, matrix.withoutPivoting()::factor)
                            .reason())
                    .isEqualTo(BreakdownException.Reason.ZERO_PIVOT);
        }
    }

    /** Of every five members, one has a zero column, one a NaN, one an infinite pivot, and one an infinite side. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void faultsStayInTheirMembers(Target target, ElementType<T> type) {
        int order = 9;
        int count = 48;
        double[] b = Numbers.random(random, type, order * count);
        for (int member = 3; member < count; member += 5) {
            b[(member * order + member % order) * type.parts()] = Double.POSITIVE_INFINITY;
        }
        int[] expected = IntStream.range(0, count)
                .map(k -> k % 5 == 0 ? k % order + 1 : k % 5 < 4 ? NOT_FINITE : 0)
                .toArray();
        int[] ofFactors =
                IntStream.range(0, count).map(k -> k % 5 == 3 ? 0 : expected[k]).toArray();
        try (Rig rig = new Rig(target);
                BatchStatus status = rig.context.newStatus(count)) {
            for (Problem.Form form : Problem.Form.values()) {
                Problem<T> sound = Problem.dominant(type, form, order, count, random);
                double[] solution = sound.denseSolve(b);
                for (Arrangement arrangement : List.of(Arrangement.STRIDED, Arrangement.INTERLEAVED)) {
                    Rig.Staged<T> staged = rig.stage(spoil(sound), arrangement);
                    for (BandedMatrix<T> matrix :
                            List.of(staged.matrix(), staged.matrix().withoutPivoting())) {
                        try (BandedFactors<T> factors = matrix.factor(status)) {
                            assertThat(status.codes().toIntArray()).isEqualTo(ofFactors);
                            for (LinearSolver<T> solver : List.of(matrix, factors)) {
                                Rig.Result result =
                                        rig.solve(staged, solver, rig.place(type, arrangement, order, 1, count, b));
                                assertThat(result.codes())
                                        .as("%s %s", form, arrangement)
                                        .isEqualTo(expected);
                                for (int member = 4; member < count; member += 5) {
                                    assertThat(Numbers.relativeError(
                                                    result.member(member),
                                                    new Rig.Result(solution, expected).member(member)))
                                            .isLessThan(8 * type.epsilon());
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    private static <T extends Scalar> Problem<T> spoil(Problem<T> sound) {
        return Problem.of(sound.type(), sound.form(), sound.order(), sound.count(), (member, row, offset, part) -> {
            int place = member % sound.order();
            if (member % 5 == 0 && sound.column(row, offset) == place) {
                return 0;
            }
            if ((member % 5 == 1 || member % 5 == 2) && row == place && offset == 0 && part == 0) {
                return member % 5 == 1 ? Double.NaN : Double.POSITIVE_INFINITY;
            }
            return sound.part(member, row, offset, part);
        });
    }

    /** 49 times the rounded 1 / 49 is not 1, so only a true quotient finds this matrix singular. */
    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void aRepeatedRowIsSingular(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            Problem<T> problem = Problem.of(type, Problem.Form.TRIDIAGONAL, 2, 1, (_, _, _, _) -> 49);
            assertThat(rig.solve(problem, new double[] {1, 1}).codes()).containsExactly(2);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void sharedCoefficientsReportOnEachMatrixGiven(Target target) {
        ElementType<Float64> type = ElementType.FLOAT64;
        double[] b = {1, 2, 3, Double.NaN, 5, 6};
        try (Rig rig = new Rig(target);
                BatchStatus status = rig.context.newStatus(3)) {
            for (double value : new double[] {2, 0}) {
                Operand<Float64> zeros =
                        rig.buffer(type, 0, 0).as(Layout.vector(2).batched(3, 0));
                Operand<Float64> diagonal = rig.buffer(type, 1, value).as(zeros.layout());
                Tridiagonal<Float64> matrix = Tridiagonal.of(rig.context, zeros, diagonal, zeros);
                matrix.solveInPlace(rig.buffer(type, b).as(Layout.strided(2, 3)), status);
                assertThat(status.codes().toIntArray())
                        .isEqualTo(value == 0 ? new int[] {2, 2, 2} : new int[] {0, NOT_FINITE, 0});
                matrix.factor(status).close();
                assertThat(status.codes().toIntArray()).containsOnly(value == 0 ? 2 : 0);
            }
            Rig.Staged<Float64> one =
                    rig.stage(Problem.dominant(type, Problem.Form.TRIDIAGONAL, 2, 1, random), Arrangement.STRIDED);
            assertThat(rig.solve(one, one.matrix(), rig.place(type, Layout.strided(2, 3), b))
                            .codes())
                    .containsExactly(NOT_FINITE);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void emptyProblemsSucceed(Target target) {
        ElementType<Float64> type = ElementType.FLOAT64;
        try (Rig rig = new Rig(target)) {
            for (int[] shape : new int[][] {{0, 1, 2}, {3, 0, 2}, {3, 1, 0}}) {
                for (Problem.Form form : Problem.Form.values()) {
                    Rig.Staged<Float64> staged =
                            rig.stage(Problem.dominant(type, form, shape[0], shape[2], random), Arrangement.PADDED);
                    try (BandedFactors<Float64> factors = staged.matrix().factor()) {
                        for (LinearSolver<Float64> solver : List.of(staged.matrix(), factors)) {
                            Placed<Float64> x =
                                    rig.place(type, Arrangement.PADDED.layout(shape[0], shape[1], shape[2]));
                            assertThat(rig.solve(staged, solver, x).codes()).isEqualTo(new int[shape[2]]);
                        }
                    }
                }
            }
        }
    }
}
