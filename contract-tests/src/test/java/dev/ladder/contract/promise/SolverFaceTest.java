package dev.ladder.contract.promise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Factorization;
import dev.ladder.LinearSolver;
import dev.ladder.contract.promise.Bench.Answer;
import dev.ladder.contract.promise.Bench.Route;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@link LinearSolver} and {@link Factorization} promise, on the banded and block families. */
class SolverFaceTest {
    private static final int ORDER = 12;

    private static Square random(Random random, Form form, ElementType<?> type) {
        Square matrix = new Square(ORDER);
        for (int i = 0; i < ORDER; i++) {
            for (int j = 0; j < ORDER; j++) {
                if (form.holds(ORDER, i, j)) {
                    matrix.add(
                            i,
                            j,
                            random.nextInt(-64, 65) / 8.0 + 1 / 16.0,
                            type.isComplex() ? random.nextInt(-4, 5) : 0);
                }
            }
        }
        return matrix.condition() < 1000 ? matrix : random(random, form, type);
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void matricesAndFactorsSolveWithEitherTranspose(Target target, ElementType<T> type) {
        Random random = new Random(1);
        double[] x = Square.real(random.ints(ORDER, 1, 9).asDoubleStream().toArray());
        x[3] = type.isComplex() ? 5 : 0;
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (Form form : Form.holdingTridiagonal(ORDER)) {
                List<Square> matrices = Stream.generate(() -> random(random, form, type))
                        .limit(19)
                        .toList();
                for (Transpose transpose : Transpose.values()) {
                    List<double[]> sides = matrices.stream()
                            .map(a -> transpose == Transpose.NONE
                                    ? a
                                    : a.transposed(transpose == Transpose.CONJUGATE_TRANSPOSE))
                            .map(a -> a.times(x))
                            .toList();
                    for (Route route : Route.values()) {
                        LinearSolver<T> solver = bench.solver(form, matrices, route == Route.INTERLEAVED);
                        for (Answer answer : bench.solve(solver, sides, route, transpose)) {
                            Expect.right(answer, x, 16_000 * type.epsilon(), List.of(form, transpose, route));
                        }
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void eachMemberHasItsConditionEstimates(Target target, ElementType<T> type) {
        Random random = new Random(2);
        try (Bench<T> bench = new Bench<>(target, type);
                BatchStatus status = bench.context.newStatus(4)) {
            for (Form form : Form.holdingTridiagonal(ORDER)) {
                Square plain = random(random, form, type);
                Square poisson = Square.toeplitz(ORDER, -1, 2, -1);
                List<Square> matrices = List.of(plain, poisson, poisson.scaled(i -> 3 * i, j -> -j), new Square(ORDER));
                Factorization<T> factors = Bench.factor(bench.solver(form, matrices, random.nextBoolean()), status);
                for (int member = 0; member < 3; member++) {
                    assertThat(factors.conditionEstimate(member)
                                    / matrices.get(member).condition())
                            .isBetween(0.3, 1.001);
                }
                // |A| = 4 I - A, so the radius is 4 / λ - 1 for the least eigenvalue λ.
                double radius = 4 / (2 - 2 * Math.cos(Math.PI / (ORDER + 1))) - 1;
                assertThat(factors.scaledConditionEstimate(1) / radius).isBetween(0.7, 1.3);
                assertThat(factors.scaledConditionEstimate(2) / radius).isBetween(0.7, 1.3);
                assertThat(factors.conditionEstimate(3)).isInfinite();
                assertThatIllegalStateException()
                        .isThrownBy(factors::conditionEstimate)
                        .withMessageContaining("name a member");
                factors.close();
                assertThatIllegalStateException()
                        .isThrownBy(() -> factors.conditionEstimate(0))
                        .withMessageContaining("closed");
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aFailureNamesItsMemberAndItsLine(Target target, ElementType<T> type) {
        int count = 37;
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (Form form : Form.holdingTridiagonal(ORDER)) {
                for (Square sound : List.of(Square.toeplitz(ORDER, 1, 4, 1), Square.toeplitz(ORDER, -3, 1, 3))) {
                    List<double[]> sides = new ArrayList<>(Collections.nCopies(count, sound.times(Square.ones(ORDER))));
                    List<Square> matrices = new ArrayList<>(Collections.nCopies(count, sound));
                    matrices.set(21, new Square(ORDER));
                    expectFailure(bench, bench.solver(form, matrices, false), sides, 21, -1, "matrix 21");

                    sides.set(21, sides.get(21).clone());
                    sides.get(21)[2 * (ORDER - 1)] = Double.POSITIVE_INFINITY;
                    matrices.set(21, sound);
                    expectFailure(bench, bench.solver(form, matrices, false), sides, 21, 0, "matrix 21");
                    expectFailure(bench, bench.solver(form, sound), sides, 0, 21, "right-hand side 21");
                    try (Factorization<T> factors = Bench.factor(bench.solver(form, sound))) {
                        expectFailure(bench, factors, sides, 0, 21, "right-hand side 21");
                    }
                }
            }
        }
    }

    private static <T extends Scalar> void expectFailure(
            Bench<T> bench, LinearSolver<T> solver, List<double[]> sides, int member, int line, String words) {
        for (boolean interleaved : new boolean[] {false, true}) {
            Placed<T> x = bench.sides(sides, interleaved);
            assertThatExceptionOfType(BreakdownException.class)
                    .isThrownBy(() -> solver.solveInPlace(x.operand()))
                    .withMessageContaining(words)
                    .extracting(BreakdownException::member, BreakdownException::line)
                    .containsExactly(member, (long) line);
            List<double[]> solutions = bench.read(x);
            for (int k = 0; k < sides.size(); k++) {
                if (k != 21) {
                    assertThat(Numbers.relativeError(solutions.get(k), Square.ones(ORDER)))
                            .isLessThan(64 * bench.type.epsilon());
                }
            }
            for (int i = 0; i < ORDER; i++) {
                assertThat(solutions.get(21)[2 * i]).isNaN();
            }
        }
    }
}
