package dev.ladder.contract.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.BreakdownException.Reason;
import dev.ladder.Context;
import dev.ladder.block.BlockFactors;
import dev.ladder.block.BlockThomas;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The calls as users write them, and their misuse. */
class BlockApiTest {
    private static final double[] IDENTITY = {1, 0, 0, 1};
    private static final double[] DIAGONAL = {0, 3, 2, 0, 4, 1, 1, 5};
    private static final double[] B = {7, 7, 17, 25};
    private static final double[] X = {1, 2, 3, 4};

    @Test
    void plainArraysNeedNoContext() {
        double[] b = B.clone();
        assertThat(BlockTridiagonal.of(2, IDENTITY, DIAGONAL, IDENTITY).solve(b))
                .containsExactly(X, within(1e-15));
        assertThat(b).containsExactly(B);

        float[] x = {1, -8};
        BlockTridiagonal.of(1, new float[] {2}, new float[] {3, 5}, new float[] {1})
                .solveInPlace(x);
        assertThat(x).containsExactly(new float[] {1, -2}, within(1e-6f));
        assertThat(BlockTridiagonal.of(3, new double[0], new double[0], new double[0])
                        .solve(new double[0]))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aBareBufferHoldsOneRightHandSideForEachMatrix(Target target) {
        try (Context context = target.open()) {
            Operand<Float64> identity =
                    context.copyOf(IDENTITY).as(Layout.matrix(2, 2).batched(2, 0));
            Operand<Float64> diagonal =
                    context.copyOf(DIAGONAL).as(Layout.matrix(2, 4).batched(2, 0));
            BlockTridiagonal<Float64> twice = BlockTridiagonal.of(context, identity, diagonal, identity);
            double[] b = {7, 7, 17, 25, -7, -7, -17, -25};
            Buffer<Float64> waited = context.copyOf(b);
            Buffer<Float64> reported = context.copyOf(b);
            BatchStatus status = context.newStatus(2);

            twice.solveInPlace(waited);
            twice.solveInPlace(reported, status);

            double[] expected = {1, 2, 3, 4, -1, -2, -3, -4};
            assertThat(waited.toDoubleArray()).containsExactly(expected, within(1e-14));
            assertThat(reported.toDoubleArray()).containsExactly(expected, within(1e-14));
            assertThat(status.allSucceeded()).isTrue();
            assertRefused("x has 4 elements, but must have 8", () -> twice.solveInPlace(context.copyOf(B)));
        }
    }

    @Test
    void breakdownNamesItsPivot() {
        BlockTridiagonal<Float64> regular = BlockTridiagonal.of(2, IDENTITY, DIAGONAL, IDENTITY);
        BlockTridiagonal<Float64> singular =
                BlockTridiagonal.of(2, IDENTITY, new double[] {1, 0, 0, 1, 2, 0, 0, 1}, IDENTITY);
        assertBreaksDown(() -> regular.withoutPivoting().solve(B), Reason.ZERO_PIVOT, 0);
        assertBreaksDown(() -> singular.solve(B), Reason.SINGULAR, 3);
        assertBreaksDown(singular::factor, Reason.SINGULAR, 3);
        assertBreaksDown(() -> regular.solve(new double[] {1, Double.NaN, 1, 1}), Reason.NOT_FINITE, -1);
    }

    private static void assertBreaksDown(ThrowingCallable call, Reason reason, int index) {
        assertThatExceptionOfType(BreakdownException.class)
                .isThrownBy(call)
                .extracting(BreakdownException::reason, BreakdownException::index)
                .containsExactly(reason, index);
    }

    @Test
    void arraysOfTheWrongLengthAreRefused() {
        assertRefused("blockSize is -1", () -> BlockTridiagonal.of(-1, IDENTITY, DIAGONAL, IDENTITY));
        assertRefused("diagonal has 8", () -> BlockTridiagonal.of(3, IDENTITY, DIAGONAL, IDENTITY));
        assertRefused("upper has 8", () -> BlockTridiagonal.of(2, IDENTITY, DIAGONAL, DIAGONAL));
        assertRefused(
                "x has 8",
                () -> BlockTridiagonal.of(2, IDENTITY, DIAGONAL, IDENTITY).solve(DIAGONAL));
        assertRefused(
                "overlaps lower",
                () -> BlockTridiagonal.of(2, IDENTITY, DIAGONAL, IDENTITY).solveInPlace(IDENTITY));
    }

    private static void assertRefused(String message, ThrowingCallable call) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(message);
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void misuseIsRefusedBeforeAnythingIsWritten(Target target) {
        try (Rig rig = new Rig(target)) {
            Context context = rig.context();
            Placed<Float64> blocks = rig.place(ElementType.FLOAT64, 2, 4, 1, DIAGONAL);
            Placed<Float64> sides = rig.place(ElementType.FLOAT64, 4, 1, 1, B);
            Operand<Float64> diagonal = blocks.operand();
            Operand<Float64> x = sides.operand();
            Operand<Float64> beside =
                    rig.place(ElementType.FLOAT64, 2, 2, 1, IDENTITY).operand();
            Operand<Float64> odd =
                    rig.place(ElementType.FLOAT64, 2, 3, 1, DIAGONAL).operand();
            Operand<Float64> folded = x.buffer(0).as(Layout.vector(4).withIncrement(0));
            BlockTridiagonal<Float64> matrix = BlockTridiagonal.of(context, beside, diagonal, beside);
            BatchStatus status = context.newStatus(1);

            assertRefused("square blocks", () -> BlockTridiagonal.of(context, beside, odd, beside));
            assertRefused("lower has", () -> BlockTridiagonal.of(context, diagonal, diagonal, beside));
            assertRefused("x has", () -> matrix.solveInPlace(odd));
            assertRefused("coincide", () -> matrix.solveInPlace(folded));
            assertRefused(
                    "overlaps diagonal",
                    () -> matrix.solveInPlace(diagonal.buffer(0).as(Layout.vector(4))));
            assertRefused("status has 2", () -> matrix.solveInPlace(x, context.newStatus(2)));
            assertRefused("status has 0", () -> matrix.factor(context.newStatus(0)));
            assertRefused("overlaps lower", () -> BlockThomas.factorInPlace(context, beside, diagonal, beside, status));
            assertRefused("3 columns", () -> BlockThomas.solveInPlace(context, beside, diagonal, beside, odd, status));
            blocks.assertUntouched();
            sides.assertUntouched();
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void factorsOutliveTheirBlocksAndServeManyThreads(Target target) {
        try (Context context = target.open()) {
            Buffer<Float64> diagonal = context.copyOf(DIAGONAL);
            Operand<Float64> beside = context.copyOf(IDENTITY).as(Layout.matrix(2, 2));
            BlockTridiagonal<Float64> matrix =
                    BlockTridiagonal.of(context, beside, diagonal.as(Layout.matrix(2, 4)), beside);
            BlockFactors<Float64> factors = matrix.factor();
            diagonal.copyFrom(Buffer.wrap(new double[8]));
            diagonal.close();

            assertThat(IntStream.range(0, 16).parallel().mapToObj(_ -> factors.solve(B)))
                    .allSatisfy(x -> assertThat(x).containsExactly(X, within(1e-15)));
            assertThatIllegalStateException().isThrownBy(() -> matrix.solve(B));
            factors.close();
            factors.close();
            assertThatIllegalStateException().isThrownBy(() -> factors.solve(B));
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void batchStrideZeroSharesBlocks(Target target) {
        try (Context context = target.open()) {
            Operand<Float64> beside =
                    context.copyOf(new double[] {1, 1}).as(Layout.matrix(1, 2).batched(3, 0));
            Operand<Float64> diagonal = context.copyOf(new double[] {4, 4, 4, 1, 2, 1, 2, 2, 2})
                    .as(Layout.matrix(1, 3).batched(3, 3));
            double[] x = {6, 12, 14, 6, 12, 14, 6, 12, 14};
            assertBreaksDown(
                    () -> BlockTridiagonal.of(context, beside, diagonal, beside).solveInPlace(x), Reason.SINGULAR, 2);
            assertThat(new double[] {x[0], x[1], x[2], x[6], x[7], x[8]})
                    .containsExactly(new double[] {1, 2, 3, 2, 2, 6}, within(1e-14));
        }
    }
}
