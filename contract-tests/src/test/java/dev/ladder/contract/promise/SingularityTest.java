package dev.ladder.contract.promise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.ladder.BatchStatus.Outcome;
import dev.ladder.BreakdownException;
import dev.ladder.LinearSolver;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.promise.Bench.Answer;
import dev.ladder.contract.promise.Bench.Route;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Banded and block matrices that are singular to working precision, though no pivot need be zero or even small. */
class SingularityTest {
    /** The rows sum to zero, up to the rounding of the diagonal. */
    private static Square laplacian(ElementType<?> type, int order, boolean ring, DoubleSupplier weights) {
        Square matrix = new Square(order);
        for (int i = 0; i < (ring ? order : order - 1); i++) {
            link(matrix, i, (i + 1) % order, Numbers.read(Numbers.wrap(type.realType(), weights.getAsDouble()))[0]);
        }
        return matrix;
    }

    private static void link(Square matrix, int i, int j, double weight) {
        matrix.add(i, i, weight, 0).add(j, j, weight, 0).add(i, j, -weight, 0).add(j, i, -weight, 0);
    }

    private static double[] firstUnitVector(int order) {
        double[] b = new double[2 * order];
        b[0] = 1;
        return b;
    }

    private static void expectSingular(Bench<?> bench, Form form, Square matrix) {
        bench.solveEveryWay(form, matrix, firstUnitVector(matrix.order))
                .forEach(answer -> Expect.singular(answer, List.of(form, matrix)));
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void laplaciansAreRefused(Target target, ElementType<T> type) {
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (int order : new int[] {4, 7, 100, 600}) {
                expectSingular(bench, Form.PERIODIC, laplacian(type, order, true, () -> 1));
                for (Form form : Form.holdingTridiagonal(order)) {
                    expectSingular(bench, form, laplacian(type, order, false, () -> 0.1));
                }
            }
            Square triangle = laplacian(type, 3, true, () -> 1);
            link(triangle, 0, 2, 1);
            for (Form form : List.of(Form.PERIODIC, Form.PENTADIAGONAL, Form.blocks(3))) {
                expectSingular(bench, form, triangle);
            }
            for (int side : new int[] {5, 18}) {
                Square grid = new Square(side * side);
                for (int k = 0; k < side * (side - 1); k++) {
                    link(grid, k, k + side, 1);
                    link(grid, k + k / (side - 1), k + k / (side - 1) + 1, 1);
                }
                expectSingular(bench, Form.blocks(side), grid);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aLongNeumannProblemIsRefused(Target target) {
        Random random = new Random(5);
        try (Bench<?> bench = new Bench<>(target, ElementType.FLOAT64)) {
            expectSingular(
                    bench, Form.TRIDIAGONAL, laplacian(bench.type, 20_000, false, () -> 1 + random.nextDouble()));
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void weightsOverManyDecadesHideNothing(Target target, ElementType<T> type) {
        Random random = new Random(7);
        int count = 90;
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (int order : new int[] {6, 48}) {
                for (Form form : Form.holdingTridiagonal(order)) {
                    List<Square> matrices = Stream.generate(() -> random.nextInt(13))
                            .map(decades -> laplacian(
                                    type, order, form.periodic(), () -> Math.pow(10, decades * random.nextDouble())))
                            .limit(count)
                            .toList();
                    for (Route route : Route.values()) {
                        List<Answer> answers =
                                bench.solve(form, matrices, Collections.nCopies(count, firstUnitVector(order)), route);
                        for (int k = 0; k < count; k++) {
                            Expect.singular(answers.get(k), List.of(form, route, k, matrices.get(k)));
                        }
                    }
                }
            }
        }
    }

    /** Rotations carry one row through the whole chain, so their errors must shrink with that row. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aSlowDriftIsRefused(Target target) {
        int order = 1100;
        double down = 1.0921000000000005;
        Square chain = Square.toeplitz(order, -down, down + 1, -1);
        chain.add(0, 0, -(down + 1), 0).add(0, 0, 1, 0).add(order - 1, order - 1, -1, 0);
        try (Bench<?> bench = new Bench<>(target, ElementType.FLOAT64)) {
            Answer answer = bench.solve(
                            Form.TRIDIAGONAL, List.of(chain), List.of(firstUnitVector(order)), Route.STRIDED)
                    .getFirst();
            Expect.singular(answer, down);
        }
    }

    /** Rounding errors grow from pivot to pivot in a birth-death generator, until the last is as large as the rest. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aSingularMatrixNeedsNoSmallPivot(Target target, ElementType<T> type) {
        int order = 96;
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (double down : new double[] {0.7, 0.15}) {
                Square chain = Square.toeplitz(order, -down, down + 0.3, -0.3)
                        .add(0, 0, -down, 0)
                        .add(order - 1, order - 1, -0.3, 0);
                for (Form form : Form.holdingTridiagonal(order)) {
                    expectSingular(bench, form, chain);
                    expectSingular(bench, form, chain.transposed(false));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void twoEqualRowsInABlockAreFound(Target target, ElementType<T> type) {
        Random random = new Random(11);
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (int size : new int[] {2, 5, 20}) {
                Form form = Form.blocks(size);
                Square matrix = new Square(3 * size);
                for (int i = 0; i < 3 * size; i++) {
                    for (int j = 0; j < 3 * size; j++) {
                        double[] entry = i == 2 * size - 1
                                ? matrix.get(size, j)
                                : new double[] {random.nextFloat() - 0.5f, type.isComplex() ? random.nextFloat() : 0};
                        if (form.holds(3 * size, i, j)) {
                            matrix.add(i, j, entry[0], entry[1]);
                        }
                    }
                }
                expectSingular(bench, form, matrix);
            }
        }
    }

    /** Two rows in the same two unknowns are proportional, and all others are dominant. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void farFlungRowsDoNotHideASingularPart(Target target) {
        Random random = new Random(17);
        int order = 12;
        int count = 200;
        List<Square> matrices = Stream.generate(() -> {
                    int first = random.nextInt(order - 1);
                    Square matrix = new Square(order);
                    for (int i = 0; i < order; i++) {
                        boolean singular = i == first || i == first + 1;
                        int factor = 1 + random.nextInt(7);
                        for (int j = Math.max(i - 1, 0); j < Math.min(i + 2, order); j++) {
                            if (!singular) {
                                matrix.add(i, j, j == i ? 15 : 1 + random.nextInt(7), 0);
                            } else if (j == first || j == first + 1) {
                                matrix.add(i, j, factor, 0);
                            }
                        }
                    }
                    int[] exponents = random.ints(order, -250, 250).toArray();
                    return matrix.scaled(i -> exponents[i], _ -> 0);
                })
                .limit(count)
                .toList();
        try (Bench<?> bench = new Bench<>(target, ElementType.FLOAT64)) {
            for (Form form : List.of(Form.TRIDIAGONAL, Form.blocks(3))) {
                List<Answer> answers =
                        bench.solve(form, matrices, Collections.nCopies(count, firstUnitVector(order)), Route.STRIDED);
                for (int k = 0; k < count; k++) {
                    Expect.singular(answers.get(k), List.of(form, k, matrices.get(k)));
                }
            }
        }
    }

    /** Once its columns are scaled, this ring's elimination grows by 2^888. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void farFlungRowsDoNotHideASingularRing(Target target) {
        double[] lower = {448, 128, 16, 448, 48, 112, 192, 28, 96};
        double[] upper = {80, 20, 40, 12, 224, 16, 24, 3, 32};
        int[] exponents = {155, 503, -464, -216, -570, -728, -533, -387, -424};
        int order = exponents.length;
        Square ring = new Square(order);
        for (int i = 0; i < order; i++) {
            ring.add(i, (i + order - 1) % order, -lower[i], 0)
                    .add(i, i, lower[i] + upper[i], 0)
                    .add(i, (i + 1) % order, -upper[i], 0);
        }
        try (Bench<?> bench = new Bench<>(target, ElementType.FLOAT64)) {
            expectSingular(bench, Form.PERIODIC, ring.scaled(i -> exponents[i], _ -> 0));
        }
    }

    /** Once its columns are scaled, this ring has a subnormal entry and pivot. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void anEntryThatUnderflowsDoesNotHideASingularRing(Target target) {
        double[][] rows = {{2, 8, 5}, {-6, -1, -4}, {3, -2, -2}, {-2, -1, -4}, {-2, -7, 3}};
        int[] exponents = {541, -92, -808, -526, -695};
        Square ring = new Square(5);
        for (int i = 0; i < 5; i++) {
            for (int k = 0; k < 3; k++) {
                ring.add(i, (i + k + 4) % 5, rows[i][k], 0);
            }
        }
        assertThat(ring.rankWithout(-1)).isEqualTo(4);
        try (Bench<?> bench = new Bench<>(target, ElementType.FLOAT64)) {
            expectSingular(bench, Form.PERIODIC, ring.scaled(i -> exponents[i], _ -> 0));
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aMerelyIllConditionedMatrixIsSolved(Target target, ElementType<T> type) {
        int order = 12;
        Square grounded = laplacian(type, order, false, () -> 1).add(0, 0, 4096 * type.epsilon(), 0);
        double[] b = grounded.times(Square.ones(order));
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (Form form : Form.holdingTridiagonal(order)) {
                for (Answer answer : bench.solveEveryWay(form, grounded, b)) {
                    Expect.right(answer, Square.ones(order), 0.05, form);
                    assertThat(grounded.backwardError(answer.x(), b)).isBetween(0.0, 16 * type.epsilon());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void theOptionSolvesAConsistentProblemAndFindsANullVector(Target target, ElementType<T> type) {
        int order = 12;
        Random random = new Random(13);
        try (Bench<T> bench = new Bench<>(target, type)) {
            for (Form form : Form.holdingTridiagonal(order)) {
                for (DoubleSupplier weights : List.<DoubleSupplier>of(() -> 1, () -> 1 + random.nextDouble())) {
                    Square matrix = laplacian(type, order, form.periodic(), weights);
                    LinearSolver<T> solver = Bench.allowingSingular(bench.solver(form, matrix));
                    double[] balanced = firstUnitVector(order);
                    balanced[10] = -1;
                    for (Route route : Route.values()) {
                        List<Answer> answers =
                                bench.solve(solver, List.of(balanced, firstUnitVector(order)), route, Transpose.NONE);
                        assertThat(answers.getFirst().outcome()).isEqualTo(Outcome.OK);
                        assertThat(Numbers.relativeError(
                                        matrix.times(answers.getFirst().x()), balanced))
                                .isLessThan(4096 * type.epsilon());
                        double[] huge = answers.getLast().x();
                        double[] constant = Square.real(Collections.nCopies(order, huge[0]).stream()
                                .mapToDouble(v -> v)
                                .toArray());
                        Expect.right(answers.getLast(), constant, 4096 * type.epsilon(), form);
                    }
                }
            }
        }
    }

    @Test
    void theMessageNamesTheColumnTheCureAndTheOption() {
        double[] off = {-1, -1, -1, -1};
        Tridiagonal<?> ring =
                Tridiagonal.of(off, new double[] {2, 2, 2, 2}, off).periodic();
        List<Runnable> calls = List.of(ring::factor, () -> ring.solve(new double[] {1, 0, 0, 0}));
        for (Runnable call : calls) {
            assertThatExceptionOfType(BreakdownException.class)
                    .isThrownBy(call::run)
                    .satisfies(e -> {
                        assertThat(e.reason()).isEqualTo(BreakdownException.Reason.SINGULAR);
                        assertThat(e)
                                .hasMessageContainingAll(
                                        "column " + e.index(), "fix one unknown", "allowingSingular()");
                    });
        }
    }
}
