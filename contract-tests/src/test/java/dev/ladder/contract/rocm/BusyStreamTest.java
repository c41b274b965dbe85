package dev.ladder.contract.rocm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.GpuContext;
import dev.ladder.contract.support.Cuda;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.RfInfo;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** After {@code setStream}, while one of the two streams is held up. */
@EnabledIf("dev.ladder.contract.support.Target#hasGpu")
class BusyStreamTest {
    private static final String ROUTINES = "dev.ladder.contract.rocm.Routine#all";

    /** Compiles the kernels first, since a stream would be free again by the time that is done. */
    private static void onAnotherStream(Routine routine, StreamTest test) {
        routine.test(Target.GPU, Example::assertSolves);
        routine.test(Target.GPU, example -> {
            long stream = Cuda.createStream();
            assertThat(Handle.setStream(example.handle, stream)).isEqualTo(Status.SUCCESS);
            test.run(example, stream);
            Handle.setStream(example.handle, ((GpuContext) example.context).stream());
            Cuda.call("cuStreamDestroy_v2", stream);
        });
    }

    private interface StreamTest {
        void run(Example<?> example, long stream);
    }

    @ParameterizedTest
    @MethodSource(ROUTINES)
    void inputsMayArriveLateOnTheHandlesStream(Routine routine) {
        onAnotherStream(routine, (example, stream) -> {
            List<Buffer<?>> inputs = example.arguments.values().stream()
                    .flatMap(argument -> argument instanceof List<?> list ? list.stream() : Stream.of(argument))
                    .filter(Buffer.class::isInstance)
                    .<Buffer<?>>map(buffer -> (Buffer<?>) buffer)
                    .toList();
            List<Buffer<?>> saved =
                    inputs.stream().<Buffer<?>>map(example.context::copyOf).toList();
            example.context.synchronize();
            inputs.forEach(input -> Cuda.call("cuMemsetD8Async", input.deviceAddress(), 0, bytes(input), stream));
            Cuda.call("cuStreamSynchronize", stream);
            Cuda.keepBusy(stream);
            for (int k = 0; k < inputs.size(); k++) {
                Buffer<?> input = inputs.get(k);
                Cuda.call(
                        "cuMemcpyDtoDAsync_v2",
                        input.deviceAddress(),
                        saved.get(k).deviceAddress(),
                        bytes(input),
                        stream);
            }
            assertThat(example.run()).as(example.handle::lastError).isEqualTo(Status.SUCCESS);
            Cuda.call("cuStreamSynchronize", stream);
            example.assertResults();
        });
    }

    private static long bytes(Buffer<?> buffer) {
        return buffer.length() * buffer.type().bytes();
    }

    @ParameterizedTest
    @MethodSource(ROUTINES)
    void theContextsStreamMayBeBusy(Routine routine) {
        onAnotherStream(routine, (example, _) -> {
            Cuda.keepBusy(((GpuContext) example.context).stream());
            example.assertSolves();
        });
    }

    @Test
    void anRfinfoOutlivesTheStreamOnWhichItWasCreated() {
        Routine.named("csrrf_solve").test(Target.GPU, example -> {
            long first = Cuda.createStream();
            long second = Cuda.createStream();
            Handle.setStream(example.handle, first);
            SparseExamples.analyse(example, RfInfo.Mode.LU);
            Handle.setStream(example.handle, second);
            Cuda.call("cuStreamDestroy_v2", first);
            Buffer<Float64> b = example.get("B");
            Buffer<Float64> seen = example.context.allocate(b.type(), b.length());
            example.context.synchronize();
            assertThat(example.run()).isEqualTo(Status.SUCCESS);
            Cuda.call("cuMemcpyDtoDAsync_v2", seen.deviceAddress(), b.deviceAddress(), bytes(b), second);
            Cuda.call("cuStreamSynchronize", second);
            example.assertResults();
            assertThat(Example.bytes(seen)).isEqualTo(Example.bytes(b));
            example.handle.close();
            Cuda.call("cuStreamDestroy_v2", second);
        });
    }
}
