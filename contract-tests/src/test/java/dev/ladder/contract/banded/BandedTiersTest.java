package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.LinearSolver;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.BandedStep;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The plain and the vector tier give the same bits and codes, and each can solve with the other's factors. */
class BandedTiersTest {
    private static final String TIER = "ladder.vectors";
    private static final int ORDER = 53;
    private static final int COUNT = 275;

    private final Random random = new Random(16);

    static Stream<ElementType<? extends Scalar>> types() {
        return Target.TYPES.stream();
    }

    @ParameterizedTest
    @MethodSource("types")
    <T extends Scalar> void batches(ElementType<T> type) {
        for (Problem.Form form : Problem.Form.values()) {
            Problem<T> dominant = Problem.dominant(type, form, ORDER, COUNT, random);
            Problem<T> mixed = Problem.mixed(type, form, ORDER, COUNT, random);
            Problem<T> mostlyDominant = Problem.of(
                    type,
                    form,
                    ORDER,
                    COUNT,
                    (member, row, offset, part) ->
                            (member % 100 > 90 ? mixed : dominant).part(member, row, offset, part));
            for (Arrangement arrangement :
                    List.of(Arrangement.STRIDED, Arrangement.INTERLEAVED, Arrangement.MIDDLE_AXIS)) {
                assertSolvedAlike(mostlyDominant, arrangement, 1);
            }
            assertSolvedAlike(dominant, Arrangement.STRIDED, 1);
            assertSolvedAlike(dominant, Arrangement.REVERSED, 2);
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    <T extends Scalar> void sidesOfOneMatrix(ElementType<T> type) {
        for (Problem.Form form : Problem.Form.values()) {
            for (Arrangement arrangement : List.of(Arrangement.PADDED, Arrangement.ROW_MAJOR)) {
                assertSolvedAlike(Problem.dominant(type, form, ORDER, 1, random), arrangement, COUNT);
                assertSolvedAlike(Problem.mixed(type, form, ORDER, 3, random).member(0), arrangement, COUNT);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    <T extends Scalar> void oneLongSystem(ElementType<T> type) {
        assertSolvedAlike(Problem.dominant(type, Problem.Form.TRIDIAGONAL, 70_003, 1, random), Arrangement.STRIDED, 1);
        assertSolvedAlike(Problem.dominant(type, Problem.Form.PERIODIC, 20_003, 1, random), Arrangement.STRIDED, 1);
    }

    @ParameterizedTest
    @MethodSource("types")
    <T extends Scalar> void stepsAndProducts(ElementType<T> type) {
        double[] start = Numbers.random(random, type, ORDER * COUNT);
        for (Problem.Form form : Problem.Form.values()) {
            Problem<T> a = Problem.mixed(type, form, ORDER, COUNT, random);
            Problem<T> b = Problem.dominant(type, form, ORDER, COUNT, random);
            List<double[]> results = new ArrayList<>();
            for (String tier : List.of("always", "never", "in_turn")) {
                for (Arrangement arrangement : List.of(Arrangement.STRIDED, Arrangement.INTERLEAVED)) {
                    try (Rig rig = new Rig(Target.VECTOR, contextOn(tier))) {
                        BandedMatrix<T> explicit = rig.stage(b, arrangement).matrix();
                        Placed<T> x = rig.place(type, arrangement, ORDER, 1, COUNT, start);
                        Placed<T> y = rig.place(type, arrangement, ORDER, 1, COUNT, start);
                        BandedStep.of(rig.stage(a, arrangement).matrix(), explicit)
                                .advance(x.operand(), 3);
                        explicit.multiply(x.operand(), y.operand());
                        results.add(y.read());
                        assertThat(Numbers.relativeError(results.getLast(), results.getFirst()))
                                .as(tier)
                                .isZero();
                    }
                }
            }
        }
    }

    /** The second difference is certified without being calm, and a quarter of it makes the largest sides overflow. */
    @ParameterizedTest
    @MethodSource("types")
    <T extends Scalar> void failuresStayInTheirLines(ElementType<T> type) {
        int singular = 70;
        int notFinite = 141;
        int overflowing = 200;
        Problem<T> problem = Problem.of(
                type,
                Problem.Form.TRIDIAGONAL,
                ORDER,
                COUNT,
                (member, row, offset, part) ->
                        part > 0 || (member == singular && row == 40) ? 0 : offset == 0 ? 0.5 : -0.25);
        int length = ORDER * type.parts();
        double[] b = Numbers.random(random, type, ORDER * COUNT);
        b[notFinite * length + 7] = Double.NaN;
        double largest = type.isSinglePrecision() ? 0x1p119 : 0x1p1015;
        Arrays.fill(b, overflowing * length, (overflowing + 1) * length, largest);
        for (Arrangement arrangement : List.of(Arrangement.STRIDED, Arrangement.INTERLEAVED)) {
            for (boolean stored : new boolean[] {false, true}) {
                Rig.Result result = solveOnAllTiers(problem, arrangement, b, stored);
                for (int member = 0; member < COUNT; member++) {
                    boolean fails = member == singular || member == notFinite || member == overflowing;
                    assertThat(result.codes()[member] != 0).isEqualTo(fails);
                    assertThat(Arrays.stream(result.member(member)))
                            .allMatch(x -> fails ? Double.isNaN(x) : Double.isFinite(x));
                }
            }
        }
    }

    private <T extends Scalar> void assertSolvedAlike(Problem<T> problem, Arrangement arrangement, int columns) {
        double[] b = Numbers.random(random, problem.type(), problem.order() * problem.count() * columns);
        for (boolean stored : new boolean[] {false, true}) {
            double[] x = solveOnAllTiers(problem, arrangement, b, stored).solution();
            assertThat(problem.backwardError(x, b)).isLessThan(4);
        }
    }

    private static <T extends Scalar> Rig.Result solveOnAllTiers(
            Problem<T> problem, Arrangement arrangement, double[] b, boolean stored) {
        int columns =
                b.length / (problem.order() * problem.count() * problem.type().parts());
        List<Rig.Result> results = new ArrayList<>();
        for (String tier : List.of("always", "never", "in_turn")) {
            try (Rig rig = new Rig(Target.VECTOR, contextOn(tier));
                    BatchStatus status = rig.context.newStatus(problem.count())) {
                Rig.Staged<T> staged = rig.stage(problem, arrangement);
                LinearSolver<T> solver = stored ? staged.matrix().factor(status) : staged.matrix();
                // Whichever tier made a group's factors, the other solves with them in one of two calls.
                for (int call = 0; call < (stored && tier.equals("in_turn") ? 2 : 1); call++) {
                    results.add(rig.solve(
                            staged,
                            solver,
                            rig.place(problem.type(), arrangement, problem.order(), columns, problem.count(), b)));
                    assertArrayEquals(results.getFirst().x(), results.getLast().x(), tier);
                    assertArrayEquals(
                            results.getFirst().codes(), results.getLast().codes(), tier);
                }
            }
        }
        return results.getFirst();
    }

    private static Context contextOn(String tier) {
        String before = System.setProperty(TIER, tier);
        try {
            return Context.cpu(1);
        } finally {
            if (before == null) {
                System.clearProperty(TIER);
            } else {
                System.setProperty(TIER, before);
            }
        }
    }
}
