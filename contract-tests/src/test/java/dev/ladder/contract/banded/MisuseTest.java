package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Misuse is named and refused before anything is written. */
class MisuseTest {
    private static final ElementType<Float64> TYPE = ElementType.FLOAT64;
    private static final Layout LAYOUT = Layout.strided(3, 2);
    private static final double[] B = {1, 2, 3, 4, 5, 6};

    private static void assertRefused(String message, Runnable call) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message);
    }

    private static void assertClosed(String message, Runnable call) {
        assertThatIllegalStateException().isThrownBy(call::run).withMessageContaining(message);
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void wrongShapesAndOverlaps(Target target) {
        try (Rig rig = new Rig(target)) {
            Context context = rig.context;
            Buffer<Float64> ones = rig.buffer(TYPE, 1, 1, 1, 1, 1, 1);
            Buffer<Float64> diagonal = rig.buffer(TYPE, 4, 4, 4, 4, 4, 4);
            Buffer<Float64> x = rig.buffer(TYPE, B);
            Tridiagonal<Float64> matrix = Tridiagonal.batch(context, LAYOUT, ones, diagonal, ones);
            BatchStatus status = BatchStatus.wrap(context.copyOf(new int[] {7, 7}));

            assertRefused(
                    "upper has 5 elements", () -> Tridiagonal.batch(context, LAYOUT, ones, diagonal, ones.slice(0, 5)));
            assertRefused(
                    "secondLower has 5",
                    () -> Pentadiagonal.batch(context, LAYOUT, ones.slice(1, 5), ones, diagonal, ones, ones));
            assertRefused(
                    "lower has 3 members",
                    () -> Tridiagonal.of(context, ones.as(Layout.strided(2, 3)), diagonal.as(LAYOUT), ones.as(LAYOUT)));
            assertRefused("x has 5 elements", () -> matrix.solveInPlace(x.slice(0, 5), status));
            assertRefused("x has 12 elements", () -> matrix.solveInPlace(context.allocate(TYPE, 12), status));
            assertRefused("x has 1 members", () -> matrix.solveInPlace(x.as(Layout.matrix(3, 2)), status));
            assertRefused("x has 2 members of 2 x 1", () -> matrix.solveInPlace(x.as(Layout.strided(2, 2)), status));
            assertRefused(
                    "coincide", () -> matrix.solveInPlace(x.as(Layout.vector(3).batched(2, 2)), status));
            assertRefused("overlaps diagonal", () -> matrix.solveInPlace(diagonal, status));
            assertRefused("status has 3 members", () -> matrix.solveInPlace(x, context.newStatus(3)));
            assertRefused("status has 1 members", () -> matrix.factor(context.newStatus(1)));
            assertRefused("float", () -> matrix.solve(new float[6]));

            assertThat(x.toDoubleArray()).isEqualTo(B);
            assertThat(diagonal.toDoubleArray()).containsOnly(4);
            assertThat(status.codes().toIntArray()).containsOnly(7);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void closedThings(Target target) {
        Tridiagonal<Float64> matrix;
        try (Rig rig = new Rig(target)) {
            Buffer<Float64> ones = rig.buffer(TYPE, 1, 1, 1, 1, 1, 1);
            Buffer<Float64> x = rig.buffer(TYPE, B);
            matrix = Tridiagonal.batch(rig.context, LAYOUT, ones, rig.buffer(TYPE, 4, 4, 4, 4, 4, 4), ones);
            BatchStatus status = rig.context.newStatus(2);
            status.close();
            assertClosed("status is closed", () -> matrix.solveInPlace(x, status));
            BandedFactors<Float64> factors = matrix.factor();
            factors.close();
            factors.close();
            assertClosed("factors are closed", () -> factors.solveInPlace(x));
            ones.close();
            assertClosed("lower is closed", () -> matrix.solveInPlace(x));
            assertClosed("lower is closed", matrix::factor);
            assertThat(x.toDoubleArray()).isEqualTo(B);
        }
        assertClosed("context is closed", () -> matrix.solve(B));
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void memoryThatTheCallMayNotUse(Target target) {
        try (Rig rig = new Rig(target)) {
            Buffer<Float64> ones = rig.buffer(TYPE, 1, 1, 1, 1, 1, 1);
            Tridiagonal<Float64> matrix = Tridiagonal.batch(rig.context, LAYOUT, ones, ones, ones);
            Buffer<Float64> readOnly =
                    Buffer.wrap(TYPE, Arena.ofAuto().allocate(8L * B.length, 8).asReadOnly());
            assertRefused(target == Target.GPU ? "cannot use" : "read-only", () -> matrix.solveInPlace(readOnly));
        }
    }

    @Test
    void confinedMemoryStaysOnItsThread() {
        Problem<Float64> problem = Problem.dominant(TYPE, Problem.Form.TRIDIAGONAL, 100_000, 1, new Random(8));
        double[] b = Numbers.random(new Random(9), TYPE, problem.order());
        try (Rig rig = new Rig(Target.VECTOR);
                Arena arena = Arena.ofConfined()) {
            Buffer<Float64> x = Buffer.wrap(TYPE, arena.allocateFrom(ValueLayout.JAVA_DOUBLE, b));
            rig.stage(problem, Arrangement.STRIDED).matrix().solveInPlace(x);
            assertThat(problem.backwardError(x.toDoubleArray(), b)).isLessThan(4);
        }
    }
}
