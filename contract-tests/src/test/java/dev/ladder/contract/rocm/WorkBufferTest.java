package dev.ladder.contract.rocm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Int32;
import dev.ladder.data.Int8;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.HipSparse;
import dev.ladder.rocm.Status;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The banded solvers' work buffer, algorithms and smallest orders. */
class WorkBufferTest {
    static Stream<Arguments> banded() {
        return Routine.onTargets()
                .filter(arguments -> arguments.get()[1].toString().matches("g.sv\\w+"));
    }

    @ParameterizedTest
    @MethodSource("banded")
    void bufferSizeChecksSizesButNotArrays(Target target, Routine routine) {
        routine.test(target, example -> {
            long[] bytes = {-1};
            assertThat(example.bufferSize(Collections.singletonMap("handle", null), null))
                    .isEqualTo(Status.INVALID_HANDLE);
            example.leastSizes.forEach((name, least) -> {
                assertThat(example.bufferSize(Map.of(name, least - 1), bytes)).isEqualTo(Status.INVALID_VALUE);
                assertThat(example.bufferSize(Map.of(name, least - 1), null)).isEqualTo(Status.INVALID_VALUE);
            });
            assertThat(example.bufferSize(Map.of(), null)).isEqualTo(Status.INVALID_POINTER);
            assertThat(bytes).containsExactly(-1);
            for (Example.QuickReturn quick : example.quickReturns) {
                assertThat(example.bufferSize(quick.sizes(), bytes)).isEqualTo(Status.SUCCESS);
                assertThat(bytes).containsExactly(0);
            }
            assertThat(example.bufferSize(RefusalsTest.withoutArrays(example, List.of()), bytes))
                    .isEqualTo(Status.SUCCESS);
            assertThat(bytes).containsExactly(example.leastLengths.get("buffer") * Integer.BYTES);
            Buffer<Int8> exact = example.context.allocate(ElementType.INT8, bytes[0]);
            example.assertWritesNothing(Status.INVALID_VALUE, "buffer", exact.slice(0, bytes[0] - 1));
            assertThat(example.run(Map.of("buffer", exact))).isEqualTo(Status.SUCCESS);
        });
    }

    @ParameterizedTest
    @MethodSource("banded")
    void solvesOrderTwoAndRefusesABufferInsideAnArray(Target target, Routine routine) {
        routine.test(target, ElementType.FLOAT64, new Routine.Size(2, 1, 3), Example::assertSolves);
        routine.test(target, ElementType.FLOAT64, new Routine.Size(40, 1, 3), example -> {
            example.assertWritesNothing(Status.INVALID_VALUE, "buffer", example.get("x"));
            example.assertWritesNothing(Status.INVALID_VALUE, "buffer", example.get("d"));
        });
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void everyAlgorithmPivots(Target target) {
        Map.of("gtsvInterleavedBatch", 4, "gpsvInterleavedBatch", 2).forEach((name, algorithms) -> {
            Routine routine = Routine.named(name);
            for (int algo : IntStream.range(0, algorithms).toArray()) {
                routine.test(target, example -> example.with("algo", algo).assertSolves());
            }
            routine.test(target, example -> example.assertWritesNothing(Status.INVALID_VALUE, "algo", algorithms));
        });
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void theBufferTellsWhichSystemIsSingular(Target target) {
        try (Context context = target.open();
                Handle handle = Handle.create(context)) {
            Buffer<Float64> outside = context.copyOf(new double[] {Double.NaN, Double.NaN});
            Buffer<Float64> x = context.copyOf(new double[] {10, 10});
            Buffer<Int32> buffer = context.allocate(ElementType.INT32, 64);
            assertThat(HipSparse.gtsv2StridedBatch(
                            handle, 1, outside, context.copyOf(new double[] {4, 0}), outside, x, 2, 1, buffer))
                    .isEqualTo(Status.SUCCESS);
            assertThat(x.toDoubleArray()[0]).isEqualTo(2.5);
            assertThat(buffer.toIntArray()).startsWith(0, 1);
        }
    }
}
