package dev.ladder.contract.banded;

import static dev.ladder.data.ElementType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ladder.BreakdownException;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.BandedStep;
import dev.ladder.contract.banded.Problem.Form;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Steps that a GPU takes in registers: A is dominant, and B is tridiagonal too, and periodic if A is. */
class TridiagonalStepTest {
    private static final List<Form> FORMS = List.of(Form.TRIDIAGONAL, Form.PERIODIC);

    private final Random random = new Random(29);

    /** A thread holds 64 bytes of rows, and a block at most 256 threads. */
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void ordersAroundThreadsAndBlocks(Target target, ElementType<T> type) {
        int rows = 64 / type.bytes();
        try (Rig rig = new Rig(target)) {
            for (Form form : FORMS) {
                for (int order = 1; order <= 2 * rows + 1; order++) {
                    check(rig, type, form, order, 7);
                }
                for (int order : new int[] {33 * rows - 1, 64 * rows, 256 * rows}) {
                    check(rig, type, form, order, 3);
                }
            }
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void moreLinesThanASmallCardHasTeams(Target target) {
        try (Rig rig = new Rig(target)) {
            check(rig, FLOAT64, Form.TRIDIAGONAL, 131, 20);
            check(rig, FLOAT64, Form.PERIODIC, 131, 400);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void moreLinesThanTheCardHasTeams(Target target) {
        try (Rig rig = new Rig(target)) {
            for (Form form : FORMS) {
                for (int trial = 0; trial < (target == Target.GPU ? 4 : 1); trial++) {
                    check(rig, FLOAT64, form, 131, 2500);
                }
            }
        }
    }

    /** Checks the residual of each of three single steps, and then that three at once end in the same place. */
    private <T extends Scalar> void check(Rig rig, ElementType<T> type, Form form, int order, int count) {
        Problem<T> a = Problem.dominant(type, form, order, random.nextBoolean() ? count : 1, random);
        Problem<T> b = Problem.dominant(type, form, order, random.nextBoolean() ? count : 1, random);
        BandedStep<T> step = BandedStep.of(staged(rig, a), staged(rig, b));
        int columns = random.nextInt(4) == 0 ? 2 : 1;
        int sources = new int[] {0, 1, count}[random.nextInt(3)];
        double[] c = sources == 0 ? null : Numbers.random(random, type, order * columns * sources);
        if (c != null) {
            step = step.withSource(
                    rig.place(type, anyLayout(), order, columns, sources, c).operand());
        }
        double[] start = Numbers.random(random, type, order * columns * count);
        Placed<T> x = rig.place(type, anyLayout(), order, columns, count, start);
        for (int k = 0; k < 3; k++) {
            Placed<T> next = rig.place(type, anyLayout(), order, columns, count, start);
            double[] sides = StepTest.rightHandSides(b, x.read(), c);
            step.apply(x.operand(), next.operand());
            assertThat(a.backwardError(next.read(), sides))
                    .as("%d %s of order %d", count, form, order)
                    .isLessThan(16);
            x = next;
        }
        Placed<T> atOnce = rig.place(type, anyLayout(), order, columns, count, start);
        step.advance(atOnce.operand(), 3);
        assertThat(Numbers.relativeError(atOnce.read(), x.read())).isLessThan(16 * type.epsilon());
    }

    private <T extends Scalar> BandedMatrix<T> staged(Rig rig, Problem<T> problem) {
        return random.nextBoolean()
                ? rig.stage(problem, anyLayout(), anyLayout()).matrix()
                : rig.stage(problem.transposed(), anyLayout()).matrix().transposed();
    }

    private Arrangement anyLayout() {
        Arrangement any = Arrangement.values()[random.nextInt(Arrangement.values().length)];
        return any == Arrangement.BUFFERS ? Arrangement.INTERLEAVED : any;
    }

    /** Each step multiplies a constant line by 1e120 / 2 if it is number 2, and else by 1 / 2. */
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aLineThatOverflowsBecomesNaNAlone(Target target) {
        int order = 77;
        Problem<Float64> a = Problem.of(FLOAT64, Form.PERIODIC, order, 4, (_, _, offset, _) -> offset == 0 ? 4 : -1);
        Problem<Float64> b = Problem.of(
                FLOAT64, Form.PERIODIC, order, 4, (member, _, offset, _) -> offset != 0 ? 0 : member == 2 ? 1e120 : 1);
        double[] ones = new double[4 * order];
        Arrays.fill(ones, 1);
        try (Rig rig = new Rig(target)) {
            BandedStep<Float64> step = BandedStep.of(staged(rig, a), staged(rig, b));
            Placed<Float64> x = rig.place(FLOAT64, Arrangement.PADDED, order, 1, 4, ones);
            assertThatThrownBy(() -> step.advance(x.operand(), 5)).isInstanceOf(BreakdownException.class);
            double[] lines = x.read();
            for (int at = 0; at < lines.length; at++) {
                boolean right = at / order == 2 ? Double.isNaN(lines[at]) : Math.abs(32 * lines[at] - 1) < 1e-14;
                assertThat(right).as("unknown %d is %g", at, lines[at]).isTrue();
            }
        }
    }
}
