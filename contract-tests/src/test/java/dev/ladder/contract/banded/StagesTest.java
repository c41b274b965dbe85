package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.BatchStatus;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.Referee;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each of the CPU's methods, with a doubted member or line in the midst of sound ones. */
class StagesTest {
    private static final String ON_THE_CPU = "dev.ladder.contract.banded.StridedBatchTest#onTheCpu";
    private static final Problem.Form TRIDIAGONAL = Problem.Form.TRIDIAGONAL;
    private static final int ORDER = 33;

    /** Eight packs of the widest vector. */
    private static final int COUNT = 128;

    private static final int ODD = 69;
    private static final int LONG = 16_500;

    private final Random random = new Random(15);

    /** What is odd about a system of small integers, whose solution is 1, 2, 3, 1, 2, 3, ... times a unit. */
    private enum Oddity {
        NONE,
        NEEDS_EXCHANGE,
        SINGULAR,
        SUBNORMAL_SIDE,
        SUBNORMAL_MATRIX,
        NAN_IN_SIDE,
        OVERFLOWING_SOLUTION;

        double entry(ElementType<?> type, Problem.Form form, int order, int row, int offset) {
            double lower = row == 0 && form != Problem.Form.PERIODIC ? 0 : -2;
            double upper = row == order - 1 && form != Problem.Form.PERIODIC ? 0 : -1;
            double dominant = offset == 0 ? 7 : offset;
            return switch (this) {
                case NEEDS_EXCHANGE -> row == 0 && offset == 0 ? 0 : dominant;
                case SINGULAR -> 3 * (offset == 0 ? -lower - upper : offset == -1 ? lower : offset == 1 ? upper : 0);
                case SUBNORMAL_SIDE -> dominant * 0x1p-40;
                case SUBNORMAL_MATRIX -> dominant * subnormal(type);
                // Only the back substitution overflows.
                case OVERFLOWING_SOLUTION -> offset == 0 ? 1 : offset == 1 ? -0.75 : 0;
                default -> dominant;
            };
        }

        double unknown(ElementType<?> type, int row) {
            return (1 + row % 3) * (this == SUBNORMAL_SIDE ? subnormal(type) * 0x1p40 : 1);
        }

        private static double subnormal(ElementType<?> type) {
            return 4 * (type.isSinglePrecision() ? Float.MIN_VALUE : Double.MIN_VALUE);
        }

        double[] side(Problem<?> problem, int member) {
            ElementType<?> type = problem.type();
            double[] b = new double[problem.order()];
            for (int row = 0; row < b.length; row++) {
                for (int offset = -problem.form().half();
                        offset <= problem.form().half();
                        offset++) {
                    int column = problem.column(row, offset);
                    b[row] += column < 0 ? 0 : problem.part(member, row, offset, 0) * unknown(type, column);
                }
            }
            if (this == NAN_IN_SIDE) {
                b[b.length / 2] = Double.NaN;
            } else if (this == OVERFLOWING_SOLUTION) {
                Arrays.fill(b, (type.isSinglePrecision() ? Float.MAX_VALUE : Double.MAX_VALUE) / 2);
            }
            return Problem.widen(type, b);
        }

        void assertOutcome(ElementType<?> type, double[] x, int code) {
            if (this == SINGULAR || this == NAN_IN_SIDE || this == OVERFLOWING_SOLUTION) {
                assertThat(code).as("%s", this).matches(c -> this == SINGULAR ? c > 0 : c == Codes.NOT_FINITE);
                assertThat(Arrays.stream(x).allMatch(Double::isNaN))
                        .as("%s leaves NaN", this)
                        .isTrue();
                return;
            }
            double[] expected = new double[x.length / type.parts()];
            Arrays.setAll(expected, row -> unknown(type, row));
            assertThat(code).as("%s", this).isZero();
            assertThat(Numbers.relativeError(x, Problem.widen(type, expected)))
                    .as("%s", this)
                    .isLessThan(32 * type.epsilon());
        }
    }

    private static <T extends Scalar> Problem<T> batch(
            ElementType<T> type, Problem.Form form, int order, int count, int odd, Oddity oddity) {
        return Problem.of(
                type,
                form,
                order,
                count,
                (member, row, offset, part) ->
                        part == 1 ? 0 : (member == odd ? oddity : Oddity.NONE).entry(type, form, order, row, offset));
    }

    /** Returns copies of one line, but for one other. */
    private static double[] lines(double[] usual, double[] odd) {
        double[] all = new double[COUNT * usual.length];
        Arrays.setAll(all, i -> (i / usual.length == ODD ? odd : usual)[i % usual.length]);
        return all;
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource(ON_THE_CPU)
    <T extends Scalar> void anOddMemberFaresAsItDoesAlone(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target);
                BatchStatus status = rig.context.newStatus(COUNT)) {
            for (Problem.Form form : Problem.Form.values()) {
                for (Oddity oddity : Oddity.values()) {
                    Problem<T> problem = batch(type, form, ORDER, COUNT, ODD, oddity);
                    Rig.Result usual = rig.solve(problem.member(0), Oddity.NONE.side(problem, 0));
                    Rig.Result odd = rig.solve(problem.member(ODD), oddity.side(problem, ODD));
                    oddity.assertOutcome(type, odd.x(), odd.codes()[0]);
                    int[] codes = new int[COUNT];
                    codes[ODD] = odd.codes()[0];
                    double[] b = lines(Oddity.NONE.side(problem, 0), oddity.side(problem, ODD));
                    for (Arrangement arrangement : List.of(Arrangement.PADDED, Arrangement.INTERLEAVED)) {
                        Rig.Staged<T> staged = rig.stage(problem, arrangement);
                        try (BandedFactors<T> factors = staged.matrix().factor(status)) {
                            for (var solver : List.of(staged.matrix(), factors)) {
                                Rig.Result result =
                                        rig.solve(staged, solver, rig.place(type, arrangement, ORDER, 1, COUNT, b));
                                String name = form + " " + oddity + " " + arrangement;
                                assertArrayEquals(codes, result.codes(), name);
                                assertArrayEquals(lines(usual.solution(), odd.x()), result.x(), name);
                            }
                        }
                    }
                }
            }
        }
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource(ON_THE_CPU)
    <T extends Scalar> void anOddLineOfASharedMatrixFaresAsItDoesAlone(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            for (Oddity matrix : Oddity.values()) {
                Problem<T> problem = batch(type, TRIDIAGONAL, ORDER, 1, 0, matrix);
                double[] usualSide = Oddity.NONE.side(problem, 0);
                Rig.Result usual = rig.solve(problem, usualSide);
                for (Oddity line : List.of(matrix, Oddity.NAN_IN_SIDE)) {
                    Rig.Result odd = rig.solve(problem, line.side(problem, 0));
                    Rig.Result result = rig.solve(problem, lines(usualSide, line.side(problem, 0)));
                    assertThat(result.codes()).isEqualTo(odd.codes());
                    assertArrayEquals(lines(usual.x(), odd.x()), result.x(), matrix + " " + line);
                }
            }
        }
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource(ON_THE_CPU)
    <T extends Scalar> void anOddLongSystem(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            for (Oddity oddity : Oddity.values()) {
                Problem<T> problem = batch(type, TRIDIAGONAL, LONG, 1, 0, oddity);
                Rig.Result result = rig.solve(problem, oddity.side(problem, 0));
                oddity.assertOutcome(type, result.x(), result.codes()[0]);
            }
        }
    }

    /** The margin is just enough for the system to be split. */
    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource(ON_THE_CPU)
    <T extends Scalar> void aBarelyDominantLongSystemHasASmallBackwardError(Target target, ElementType<T> type) {
        Problem<T> problem = Problem.of(
                type, TRIDIAGONAL, LONG, 1, (_, _, offset, part) -> part == 1 ? 0 : offset == 0 ? 2.0021 : -1);
        double[] ones = new double[LONG * type.parts()];
        Arrays.fill(ones, 1);
        try (Rig rig = new Rig(target)) {
            for (double[] b : List.of(ones, Numbers.random(random, type, LONG))) {
                assertThat(problem.backwardError(rig.solve(problem, b).solution(), b))
                        .isLessThan(4);
            }
        }
    }

    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource(ON_THE_CPU)
    <T extends Scalar> void withoutPivotingOnlyAFailedLineIsNaN(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            for (Problem.Form form : Problem.Form.values()) {
                for (Oddity oddity : List.of(Oddity.SUBNORMAL_MATRIX, Oddity.NAN_IN_SIDE, Oddity.NEEDS_EXCHANGE)) {
                    Problem<T> problem = batch(type, form, ORDER, COUNT, ODD, oddity);
                    double[] b = lines(Oddity.NONE.side(problem, 0), oddity.side(problem, ODD));
                    for (Arrangement arrangement : List.of(Arrangement.PADDED, Arrangement.INTERLEAVED)) {
                        Rig.Result result = rig.solve(problem, BandedMatrix::withoutPivoting, arrangement, b);
                        Oddity outcome = oddity == Oddity.NEEDS_EXCHANGE ? Oddity.SINGULAR : oddity;
                        for (int member = ODD - 1; member <= ODD + 1; member++) {
                            (member == ODD ? outcome : Oddity.NONE)
                                    .assertOutcome(type, result.member(member), result.codes()[member]);
                        }
                    }
                }
            }
        }
    }

    @Test
    void plainArraysHaveTheBitsOfABatch() {
        try (Rig rig = new Rig(Target.VECTOR)) {
            for (Problem.Form form : List.of(TRIDIAGONAL, Problem.Form.PENTADIAGONAL)) {
                for (Oddity oddity : List.of(Oddity.NONE, Oddity.NEEDS_EXCHANGE, Oddity.SUBNORMAL_SIDE)) {
                    Problem<Float64> problem = batch(ElementType.FLOAT64, form, ORDER, 1, 0, oddity);
                    double[][] d = problem.diagonals();
                    BandedMatrix<Float64> matrix = form == TRIDIAGONAL
                            ? Tridiagonal.of(d[0], d[1], d[2])
                            : Pentadiagonal.of(d[0], d[1], d[2], d[3], d[4]);
                    double[] b = oddity.side(problem, 0);
                    assertArrayEquals(rig.solve(problem, b).solution(), matrix.solve(b));
                }
            }
        }
    }

    /** The referee would hide a stage that doubts everything. */
    @ParameterizedTest(allowZeroInvocations = true)
    @MethodSource(ON_THE_CPU)
    <T extends Scalar> void everydayMatricesNeedNoReferee(Target target, ElementType<T> type) {
        int order = 200;
        int count = 16;
        double[] b = Numbers.random(random, type, order * count);
        // A point source, whose solution underflows far away, and no source.
        Arrays.fill(b, 1, 2 * order * type.parts(), 0);
        double[] smoothing = {1, -4, 7, -4, 1};
        Problem.Entries secondDifference = (_, _, offset, part) -> part == 1 ? 0 : offset == 0 ? 2 : -1;
        try (Rig rig = new Rig(target)) {
            for (Problem<T> problem : List.of(
                    Problem.dominant(type, Problem.Form.PERIODIC, order, count, random),
                    Problem.mixed(type, TRIDIAGONAL, order, count, random),
                    Problem.mixed(type, Problem.Form.PERIODIC, order, count, random),
                    Problem.of(type, TRIDIAGONAL, order, count, secondDifference),
                    Problem.of(type, TRIDIAGONAL, order, count, (_, _, offset, _) -> offset == 0 ? 1e-3 : 1e-4),
                    Problem.of(type, Problem.Form.PENTADIAGONAL, order, count, (_, _, k, _) -> smoothing[k + 2]))) {
                List<Operand<T>> diagonals = rig.stage(problem, Arrangement.STRIDED).diagonals().stream()
                        .map(Placed::operand)
                        .toList();
                BandedSystem<T> system = new BandedSystem<>(diagonals, true, problem.form() == Problem.Form.PERIODIC);
                Placed<T> x = rig.place(type, Arrangement.STRIDED, order, 1, count, b);
                Backend.of(rig.context)
                        .banded()
                        .solve(system, false, x.operand(), rig.context.copyOf(new int[count]), new Absent<>());
                assertThat(problem.backwardError(x.read(), b)).isLessThan(4);
            }
        }
    }

    private static final class Absent<T> implements Referee<T> {
        @Override
        public boolean allowsSingular() {
            return false;
        }

        @Override
        public Ruling<T> examine(int matrix) {
            throw new AssertionError("matrix " + matrix + " went to the referee");
        }
    }
}
