package dev.ladder.contract.promise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BatchStatus.Outcome;
import dev.ladder.contract.promise.Bench.Answer;
import dev.ladder.contract.promise.Bench.Route;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Orders at which the GPU's parallel methods take a system first, and must hand it over if they cannot vouch for it. */
class HandOverTest {
    private static final int PATCH = 5;

    /** The CPU runs each test once, which checks the tests where there is no card. */
    static Stream<Arguments> targetsWithTypes() {
        return Stream.concat(
                Stream.of(Arguments.of(Target.SCALAR, ElementType.FLOAT32)),
                Target.withTypes()
                        .filter(arguments -> Target.GPU.equals(arguments.get()[0])));
    }

    /** A dominant matrix but for a few rows of small integers, which have a null vector within their own columns. */
    private static Square patched(Random random, int order) {
        int start = random.nextInt(order - PATCH + 1);
        int[] z =
                random.ints(PATCH, 1, 8).map(v -> random.nextBoolean() ? v : -v).toArray();
        Square matrix = new Square(order);
        for (int i = 0; i < order; i++) {
            int p = i - start;
            boolean inPatch = p >= 0 && p < PATCH;
            matrix.add(i, i, inPatch ? 0 : 4, 0);
            for (int step = -1; step <= 1; step += 2) {
                if (inPatch && p + step >= 0 && p + step < PATCH) {
                    int weight = random.nextInt(1, 6);
                    matrix.add(i, i + step, weight * z[p], 0).add(i, i, -weight * z[p + step], 0);
                } else if (!inPatch && i + step >= 0 && i + step < order) {
                    matrix.add(i, i + step, 1, 0);
                }
            }
        }
        return random.nextBoolean() ? matrix : matrix.transposed(false);
    }

    @ParameterizedTest
    @MethodSource("targetsWithTypes")
    <T extends Scalar> void aSingularPatchIsFoundAnywhere(Target target, ElementType<T> type) {
        Random random = new Random(1);
        int order = 520;
        List<Square> matrices =
                Stream.generate(() -> patched(random, order)).limit(200).toList();
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (Form form : Form.holdingTridiagonal(order)) {
                // Only the probes can tell, since x = 0 leaves no residual.
                List<double[]> zeros = Collections.nCopies(matrices.size(), new double[2 * order]);
                bench.solve(form, matrices, zeros, Route.STRIDED).forEach(answer -> Expect.singular(answer, form));
            }
        }
    }

    /** The diagonal is an eigenvalue of the rest, rounded, so the null vector is a wave over the whole line. */
    @ParameterizedTest
    @MethodSource("targetsWithTypes")
    <T extends Scalar> void aResonanceIsFoundAtAnyWavelength(Target target, ElementType<T> type) {
        int order = 1200;
        List<Square> matrices = IntStream.range(0, 24)
                .mapToObj(k -> Square.toeplitz(order, -1, 2 * Math.cos((1 + 50 * k) * Math.PI / (order + 1)), -1))
                .toList();
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (Form form : Form.holdingTridiagonal(order)) {
                List<double[]> zeros = Collections.nCopies(matrices.size(), new double[2 * order]);
                bench.solve(form, matrices, zeros, Route.STRIDED).forEach(answer -> Expect.singular(answer, form));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("targetsWithTypes")
    <T extends Scalar> void eachLineOfOneMatrixFaresAlone(Target target, ElementType<T> type) {
        for (int order : new int[] {24, 68, 520}) {
            assertLinesFareAlone(target, type, order);
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void everyStageOnASmallProblem(Target target) {
        assertLinesFareAlone(target, ElementType.FLOAT64, 68);
    }

    /** Of the lines, one holds a NaN and two lie at the ends of the range. Units of the columns defeat exchanges. */
    private static <T extends Scalar> void assertLinesFareAlone(Target target, ElementType<T> type, int order) {
        int most = type.isSinglePrecision() ? 80 : 800;
        int[] units = new Random(order).ints(order, -most / 5, most / 5).toArray();
        int[] exponents = {0, most, -most, 0, 1, 2};
        Square dominant = Square.toeplitz(order, 1, 4, -2);
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (Square matrix : List.of(dominant, dominant.scaled(_ -> 0, j -> units[j]))) {
                List<double[]> sides = new ArrayList<>();
                for (int exponent : exponents) {
                    sides.add(Square.scaled(dominant.times(Square.ones(order)), _ -> exponent));
                }
                sides.get(3)[order] = Double.NaN;
                for (Form form : Form.holdingTridiagonal(order)) {
                    for (Route route : Route.values()) {
                        List<Answer> answers = bench.solve(bench.solver(form, matrix), sides, route, Transpose.NONE);
                        assertThat(answers.getFirst().outcome()).isEqualTo(Outcome.NOT_FINITE);
                        assertThat(IntStream.range(0, order))
                                .allMatch(i -> Double.isNaN(answers.get(3).x()[2 * i]));
                        for (int line : new int[] {0, 1, 2, 4, 5}) {
                            double[] x = Square.scaled(
                                    answers.get(line).x(),
                                    j -> (matrix.equals(dominant) ? 0 : units[j]) - exponents[line]);
                            assertThat(Numbers.relativeError(x, Square.ones(order)))
                                    .as("%s, %s, line %d", form, route, line)
                                    .isLessThan(256 * type.epsilon());
                        }
                    }
                }
            }
        }
    }
}
