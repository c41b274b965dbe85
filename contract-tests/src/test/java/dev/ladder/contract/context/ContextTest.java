package dev.ladder.contract.context;

import static dev.ladder.data.ElementType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ladder.BackendUnavailableException;
import dev.ladder.BatchStatus;
import dev.ladder.BatchStatus.Outcome;
import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.rotation.Rotations;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ContextTest {
    /** Swaps x and y by a rotation, as a stand-in for any kernel. */
    static void swap(Context context, Buffer<Float64> x, Buffer<Float64> y) {
        Layout layout = Layout.vector((int) x.length());
        try (Buffer<Float64> param = context.copyOf(new double[] {-1, 0, 1, 1, 0})) {
            Rotations.rotm(context, x.as(layout), y.as(layout), param.as(Layout.vector(5)));
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T> void buffersStartAtZeroAndCopyThroughSlices(Target target, ElementType<T> type) {
        double[] numbers = Numbers.random(new Random(3), type, 300_000);
        try (Context context = target.open()) {
            Buffer<T> buffer = context.allocate(type, 300_002);
            buffer.slice(1, 300_000).copyFrom(target.buffer(context, type, numbers));
            double[] expected = new double[numbers.length + 2 * type.parts()];
            System.arraycopy(numbers, 0, expected, type.parts(), numbers.length);
            assertThat(Arrays.mismatch(Numbers.read(buffer), expected)).isNegative();
            assertThat(Numbers.read(context.allocate(type, 0))).isEmpty();
            assertThatIllegalArgumentException().isThrownBy(() -> buffer.slice(300_000, 3));
            assertThatIllegalArgumentException().isThrownBy(() -> buffer.copyFrom(context.allocate(type, 2)));
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void kernelsHonourTheOffsetOfASlice(Target target) {
        try (Context context = target.open()) {
            Buffer<Float64> all = target.buffer(
                    context, FLOAT64, IntStream.range(0, 40).asDoubleStream().toArray());
            swap(context, all.slice(1, 19), all.slice(20, 19));
            assertThat(all.toDoubleArray()).startsWith(0, 20, 21).endsWith(18, 19, 39);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void useAfterCloseIsRefused(Target target) {
        Context context = target.open();
        Buffer<Float64> x = context.copyOf(new double[] {1, 2});
        Buffer<Float64> y = context.copyOf(new double[] {3, 4});
        Buffer<Float64> slice = y.slice(0, 2);
        y.close();
        y.close();
        assertThatIllegalStateException()
                .isThrownBy(() -> swap(context, x, slice))
                .withMessage("y is closed");
        assertThatIllegalStateException().isThrownBy(y::toDoubleArray);
        assertThat(x.toDoubleArray()).containsExactly(1, 2);
        context.close();
        context.close();
        assertThatIllegalStateException().isThrownBy(() -> swap(context, x, x)).withMessage("the context is closed");
        x.close();
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void manyThreadsShareOneContext(Target target) throws Exception {
        try (Context context = target.open();
                var threads = Executors.newFixedThreadPool(8)) {
            for (var result : IntStream.range(0, 16)
                    .mapToObj(seed -> threads.submit(() -> {
                        double[] numbers = new Random(seed).doubles(70_000).toArray();
                        Buffer<Float64> y = context.allocate(FLOAT64, numbers.length);
                        swap(context, target.buffer(context, FLOAT64, numbers), y);
                        return Arrays.equals(y.toDoubleArray(), numbers);
                    }))
                    .toList()) {
                assertThat(result.get()).isTrue();
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aStatusDecodesItsCodes(Target target) {
        try (Context context = target.open();
                BatchStatus status = context.newStatus(5)) {
            Buffer<Int32> codes = status.codes();
            assertThat(status.allSucceeded()).isTrue();
            codes.copyFrom(Buffer.wrap(new int[] {0, -1, 3, -2, -3}));
            assertThat(status.firstFailure()).isEqualTo(2);
            assertThat(IntStream.range(0, 5).mapToObj(status::outcome))
                    .containsExactly(
                            Outcome.OK, Outcome.REPIVOTED, Outcome.BREAKDOWN, Outcome.NOT_FINITE, Outcome.INACCURATE);
            assertThat(IntStream.range(0, 5).map(status::pivot)).containsExactly(-1, -1, 2, -1, -1);
        }
    }

    @Test
    void confinedMemoryWorksOnItsThreadAndIsRefusedOnceFreed() {
        double[] numbers = new Random(4).doubles(500_000).toArray();
        try (Context context = Context.cpu(4)) {
            Arena arena = Arena.ofConfined();
            Buffer<Float64> y = Buffer.wrap(FLOAT64, arena.allocate(8L * numbers.length, 8));
            swap(context, context.copyOf(numbers), y);
            assertThat(Arrays.mismatch(y.toDoubleArray(), numbers)).isNegative();
            arena.close();
            assertThatIllegalStateException().isThrownBy(() -> swap(context, Buffer.wrap(numbers), y));
        }
    }

    @Test
    void readOnlyMemoryIsNotWritten() {
        double[] x = {1};
        Buffer<Float64> y = Buffer.wrap(FLOAT64, Arena.ofAuto().allocate(8, 8).asReadOnly());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> swap(Context.cpu(1), Buffer.wrap(x), y))
                .withMessage("y is read-only");
        assertThat(x).containsExactly(1);
    }

    @Test
    void segmentsThatKernelsCannotUseSafelyAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Buffer.wrap(FLOAT64, MemorySegment.ofArray(new byte[8])))
                .withMessageContaining("not aligned to 8 bytes");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Buffer.wrap(
                        FLOAT64, MemorySegment.ofArray(new double[1]).asReadOnly()))
                .withMessageContaining("wrap the array itself");
    }

    @Test
    void aMissingGpuIsAnError() {
        assertThatThrownBy(() -> Context.gpu(999))
                .isInstanceOf(BackendUnavailableException.class)
                .hasMessageStartingWith("no GPU is available: ");
    }
}
