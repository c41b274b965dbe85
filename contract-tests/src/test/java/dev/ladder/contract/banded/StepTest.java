package dev.ladder.contract.banded;

import static dev.ladder.data.ElementType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.SimulatedDevice;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.BandedStep;
import dev.ladder.banded.GeneralBand;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.banded.Problem.Form;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StepTest {
    private static final int[] ORDERS = {1, 2, 3, 4, 5, 9, 33, 70};
    private static final int[] COUNTS = {1, 2, 7, 33, 75};

    private final Random random = new Random(19);

    /** Returns B x + c by the definition. One matrix, or one c, may serve all members. */
    static double[] rightHandSides(Problem<?> b, double[] x, double[] c) {
        int parts = b.type().parts();
        int line = b.order() * parts;
        double[] y = new double[x.length];
        for (int at = 0; at < x.length; at++) {
            int member = at / (x.length / b.count());
            int row = at % line / parts;
            int part = at % parts;
            y[at] = c == null ? 0 : c[at % c.length];
            for (int offset = -b.form().half(); offset <= b.form().half(); offset++) {
                int column = b.column(row, offset);
                for (int k = 0; k < parts && column >= 0; k++) {
                    double entry = (k > part ? -1 : 1) * b.part(member, row, offset, part ^ k);
                    y[at] += entry * x[at - at % line + column * parts + k];
                }
            }
        }
        return y;
    }

    private <V> V any(V[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    @Tag("widths")
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void stepsMatchDenseOnes(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            for (int trial = 0; trial < 120; trial++) {
                checkSteps(rig, type, ORDERS[trial % ORDERS.length], COUNTS[trial % COUNTS.length]);
            }
        }
    }

    private <T extends Scalar> void checkSteps(Rig rig, ElementType<T> type, int order, int count) {
        int ownA = random.nextBoolean() ? count : 1;
        Problem<T> a = random.nextInt(3) == 0
                ? Problem.mixed(type, any(Form.values()), order, ownA, random)
                : Problem.dominant(type, any(Form.values()), order, ownA, random);
        Problem<T> b = Problem.dominant(type, any(Form.values()), order, random.nextBoolean() ? count : 1, random);
        boolean turnA = random.nextInt(4) == 0;
        boolean turnB = random.nextInt(4) == 0;
        Arrangement usual = any(Arrangement.values());
        Rig.Staged<T> left = rig.stage(turnA ? a.transposed() : a, usual, any(Arrangement.values()));
        Rig.Staged<T> right = rig.stage(turnB ? b.transposed() : b, any(Arrangement.values()), usual);
        BandedStep<T> step = BandedStep.of(
                turnA ? left.matrix().transposed() : left.matrix(),
                turnB ? right.matrix().transposed() : right.matrix());
        int columns = random.nextInt(4) == 0 ? 3 : 1;
        int sources = new int[] {0, 1, count}[random.nextInt(3)];
        double[] c = sources == 0 ? null : Numbers.random(random, type, order * columns * sources);
        Placed<T> source = c == null ? null : rig.place(type, any(Arrangement.values()), order, columns, sources, c);
        step = c == null ? step : step.withSource(source.operand());

        double[] want = Numbers.random(random, type, order * columns * count);
        Placed<T> x = rig.place(type, usual, order, columns, count, want);
        Placed<T> result = x;
        int steps = new int[] {1, 1, 2, 9}[random.nextInt(4)];
        if (steps == 1 && random.nextBoolean()) {
            result = rig.place(type, any(Arrangement.values()), order, columns, count, new double[want.length]);
            step.apply(x.operand(), result.operand());
            x.assertUntouched();
        } else {
            step.advance(x.operand(), steps);
        }
        for (int k = 0; k < steps; k++) {
            want = a.denseSolve(rightHandSides(b, want, c));
        }
        assertThat(Numbers.relativeError(result.read(), want))
                .as("%s and %s of order %d, %d %s, %d steps", a.form(), b.form(), order, count, usual, steps)
                .isLessThan(20 * steps * type.epsilon());
        left.diagonals().forEach(Placed::assertUntouched);
        right.diagonals().forEach(Placed::assertUntouched);
        if (source != null) {
            source.assertUntouched();
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void stepsHaveTheBitsOfProductsAndSolves(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            for (Form form : Form.values()) {
                for (int matrices : new int[] {1, 70}) {
                    BandedMatrix<T> a = rig.stage(
                                    Problem.dominant(type, form, 45, matrices, random), Arrangement.PADDED)
                            .matrix();
                    BandedMatrix<T> b = rig.stage(
                                    Problem.dominant(type, form, 45, matrices, random), Arrangement.STRIDED)
                            .matrix();
                    double[] start = Numbers.random(random, type, 45 * 70);
                    Placed<T> fused = rig.place(type, Arrangement.INTERLEAVED, 45, 1, 70, start);
                    Placed<T> x = rig.place(type, Arrangement.STRIDED, 45, 1, 70, start);
                    Placed<T> y = rig.place(type, Arrangement.STRIDED, 45, 1, 70, start);
                    BandedStep.of(a, b).advance(fused.operand(), 6);
                    for (int k = 0; k < 6; k++) {
                        Operand<T> next = (k % 2 == 0 ? y : x).operand();
                        b.multiply((k % 2 == 0 ? x : y).operand(), next);
                        a.solveInPlace(next);
                    }
                    // A GPU's solves with factors round otherwise than those without.
                    assertThat(Numbers.relativeError(fused.read(), x.read()))
                            .isLessThanOrEqualTo(target == Target.GPU ? 100 * type.epsilon() : 0);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void linesThatFailBecomeNaNAndTheOthersAdvance(Target target) {
        int order = 40;
        int count = 50;
        // Member 3 is a singular Laplacian. Member 20 overflows in its third step, and member 41 starts with a NaN.
        Problem<Float64> a = Problem.of(FLOAT64, Form.TRIDIAGONAL, order, count, (member, row, offset, _) -> {
            boolean end = row == 0 || row == order - 1;
            return offset != 0 ? -1 : member != 3 ? 4 : end ? 1 : 2;
        });
        Problem<Float64> b =
                Problem.of(FLOAT64, Form.TRIDIAGONAL, order, count, (member, _, _, _) -> member == 20 ? 1e120 : 1);
        double[] start = Numbers.random(random, FLOAT64, order * count);
        start[41 * order + 7] = Double.NaN;
        double[] want = start;
        for (int k = 0; k < 5; k++) {
            want = a.denseSolve(rightHandSides(b, want, null));
        }
        for (int member : new int[] {3, 20, 41}) {
            Arrays.fill(want, member * order, (member + 1) * order, Double.NaN);
        }
        try (Rig rig = new Rig(target);
                BatchStatus status = BatchStatus.wrap(rig.context.copyOf(new int[count]))) {
            BandedStep<Float64> step = BandedStep.of(
                    rig.stage(a, Arrangement.STRIDED).matrix(),
                    rig.stage(b, Arrangement.INTERLEAVED).matrix());
            Placed<Float64> x = rig.place(FLOAT64, Arrangement.PADDED, order, 1, count, start);
            step.advance(x.operand(), 5, status);
            assertArrayEquals(want, x.read(), 1e-13);
            for (int member = 0; member < count; member++) {
                assertThat(status.outcome(member))
                        .isEqualTo(
                                member == 3
                                        ? BatchStatus.Outcome.BREAKDOWN
                                        : member == 20 || member == 41
                                                ? BatchStatus.Outcome.NOT_FINITE
                                                : BatchStatus.Outcome.OK);
            }
            double[] bare = start.clone();
            assertThatThrownBy(() -> step.advance(bare, 5))
                    .isInstanceOf(BreakdownException.class)
                    .hasMessageContaining("matrix 3 is singular");
            assertArrayEquals(want, bare, 1e-13);
        }
    }

    /** Such matrices are factored a stretch of rows at a time. The step is judged by its residual. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void longLinesAreAdvancedInEveryRow(Target target) {
        try (Rig rig = new Rig(target)) {
            for (int trial = 0; trial < 24; trial++) {
                int order = new int[] {129, 9000}[trial / 12];
                int count = 9;
                Form form = Form.values()[trial / 4 % 3];
                Problem<Float64> a = Problem.dominant(FLOAT64, form, order, trial % 2 == 0 ? 1 : count, random);
                Problem<Float64> b = Problem.dominant(FLOAT64, form, order, trial % 4 < 2 ? 1 : count, random);
                double[] start = Numbers.random(random, FLOAT64, order * count);
                Arrangement arrangement = random.nextBoolean() ? Arrangement.STRIDED : Arrangement.INTERLEAVED;
                Placed<Float64> x = rig.place(FLOAT64, arrangement, order, 1, count, start);
                BandedStep.of(
                                rig.stage(a, arrangement).matrix(),
                                rig.stage(b, arrangement).matrix())
                        .advance(x.operand(), 1);
                assertThat(a.backwardError(x.read(), rightHandSides(b, start, null)))
                        .as("%s of order %d, %d A and %d B", form, order, a.count(), b.count())
                        .isLessThan(4);
            }
        }
    }

    /** The lines that the fused kernel leaves are many, so they go in several parts. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aLargeBatchThatNeedsExchangesIsAdvanced(Target target) {
        Problem<Float64> a = Problem.mixed(FLOAT64, Form.TRIDIAGONAL, 30, 2000, random);
        Problem<Float64> b = Problem.dominant(FLOAT64, Form.PENTADIAGONAL, 30, 2000, random);
        double[] c = Numbers.random(random, FLOAT64, 30 * 2000);
        double[] want = Numbers.random(random, FLOAT64, 30 * 2000);
        try (Rig rig = new Rig(target)) {
            Placed<Float64> x = rig.place(FLOAT64, Arrangement.INTERLEAVED, 30, 1, 2000, want);
            BandedStep.of(
                            rig.stage(a, Arrangement.STRIDED).matrix(),
                            rig.stage(b, Arrangement.REVERSED).matrix())
                    .withSource(rig.buffer(FLOAT64, c))
                    .advance(x.operand(), 3);
            for (int k = 0; k < 3; k++) {
                want = a.denseSolve(rightHandSides(b, want, c));
            }
            assertThat(Numbers.relativeError(x.read(), want)).isLessThan(1e-14);
        }
    }

    @Test
    void aDeviceIsGivenConstantsAndKeepsNothing() {
        SimulatedDevice device = new SimulatedDevice();
        try (Context context = device.context()) {
            // On a ring, a constant is multiplied by the sums of the rows: 4 x' = 2 x + 6.
            BandedStep<Float64> step = BandedStep.of(
                            Tridiagonal.constant(context, 5, -1, 6, -1).periodic(),
                            Pentadiagonal.constant(context, 5, 1, -2, 3, -4, 4).periodic())
                    .withSource(Operand.constant(FLOAT64, 5, 6));
            double[] x = {19, 19, 19, 19, 19};
            for (int steps = 1; steps < 4; steps++) {
                step.advance(x, steps);
            }
            assertArrayEquals(new double[] {3.25, 3.25, 3.25, 3.25, 3.25}, x, 1e-14);
            assertThat(device.liveAllocations()).isZero();
        }
    }

    @Test
    void rowsInOtherUnitsChangeNoBit() {
        Problem<Float64> a = Problem.dominant(FLOAT64, Form.TRIDIAGONAL, 50, 20, random);
        Problem<Float64> b = Problem.dominant(FLOAT64, Form.TRIDIAGONAL, 50, 20, random);
        int[] exponents = random.ints(50, -900, 900).toArray();
        double[] start = Numbers.random(random, FLOAT64, 50 * 20);
        double[][] results = new double[2][];
        try (Rig rig = new Rig(Target.VECTOR)) {
            for (int scaled = 0; scaled < 2; scaled++) {
                int[] units = scaled == 0 ? new int[50] : exponents;
                results[scaled] = start.clone();
                BandedStep.of(inUnits(rig, a, units), inUnits(rig, b, units)).advance(results[scaled], 12);
            }
        }
        assertThat(Numbers.relativeError(results[1], results[0])).isZero();
    }

    private static BandedMatrix<Float64> inUnits(Rig rig, Problem<Float64> problem, int[] exponents) {
        Problem.Entries entries =
                (member, row, offset, part) -> Math.scalb(problem.part(member, row, offset, part), exponents[row]);
        return rig.stage(
                        Problem.of(FLOAT64, problem.form(), problem.order(), problem.count(), entries),
                        Arrangement.STRIDED)
                .matrix();
    }

    @Test
    void bandsOfAnyWidthTakeEitherSide() {
        // x0' + x3' = x0 + 1, and xi' = xi + 1 otherwise.
        double[] ones = {1, 1, 1, 1};
        BandedMatrix<Float64> corner = GeneralBand.of(0, ones, new double[3], new double[2], new double[] {1});
        BandedMatrix<Float64> identity = GeneralBand.of(0, ones);
        double[] x = {10, 20, 30, 40};
        BandedStep.of(corner, identity).withSource(Buffer.wrap(ones)).advance(x, 2);
        assertArrayEquals(new double[] {-71, 22, 32, 42}, x, 1e-13);

        BandedMatrix<Float64> twice = Tridiagonal.of(new double[3], new double[] {2, 2, 2, 2}, new double[3]);
        x = new double[] {8, 8, 8, 16};
        BandedStep.of(twice, corner).advance(x, 2);
        assertArrayEquals(new double[] {10, 2, 2, 4}, x);
        BandedStep.of(twice, identity).advance(x, 1);
        assertArrayEquals(new double[] {5, 1, 1, 2}, x);
        BandedStep.of(twice, GeneralBand.of(1, new double[] {2, 2, 2}, ones)).advance(x, 1);
        assertArrayEquals(new double[] {2.5, 5.5, 1.5, 2}, x);
        BandedStep.of(twice, corner).advance(x, 0);
        assertArrayEquals(new double[] {2.5, 5.5, 1.5, 2}, x);
    }

    @Test
    void misuseIsRefusedBeforeAnythingIsWritten() {
        double[] diagonal = {4, 4, 4};
        double[] x = {1, 2, 3};
        Operand<Float64> lines = Buffer.wrap(x).as(Layout.vector(3));
        BandedMatrix<Float64> a = Tridiagonal.of(new double[2], new double[] {2, 2, 2}, new double[2]);
        BandedStep<Float64> step = BandedStep.of(a, Tridiagonal.of(new double[2], diagonal, new double[2]));
        assertThatThrownBy(() -> BandedStep.of(a, GeneralBand.of(0, new double[2])))
                .hasMessageContaining("B has order 2");
        assertThatThrownBy(() -> step.advance(x, -1)).hasMessageContaining("steps is -1");
        assertThatThrownBy(() -> step.advance(new double[6], 1)).hasMessageContaining("x has 6 elements");
        assertThatThrownBy(() -> step.advance(diagonal, 1)).hasMessageContaining("x is written, but overlaps diagonal");
        assertThatThrownBy(() -> step.apply(lines, lines)).hasMessageContaining("result is written, but overlaps x");
        assertThatThrownBy(() -> step.withSource(lines).advance(x, 1)).hasMessageContaining("overlaps c");
        Operand<Float64> two = Buffer.wrap(new double[6]).as(Layout.strided(3, 2));
        assertThatThrownBy(() -> step.withSource(two).advance(x, 1)).hasMessageContaining("c has 2 members");
        assertThatThrownBy(() -> step.apply(lines, two)).hasMessageContaining("result has 2 members");
        Context closed = Context.cpu();
        Buffer<Float64> entries = Buffer.wrap(diagonal);
        BandedMatrix<Float64> gone = Tridiagonal.batch(closed, Layout.vector(3), entries, entries, entries);
        closed.close();
        assertThatThrownBy(() -> BandedStep.of(a, gone).advance(x, 1)).isInstanceOf(IllegalStateException.class);
        assertArrayEquals(new double[] {1, 2, 3}, x);
        assertArrayEquals(new double[] {4, 4, 4}, diagonal);
    }
}
