package dev.ladder.contract.context;

import static dev.ladder.contract.context.ContextTest.swap;
import static dev.ladder.data.ElementType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.Context;
import dev.ladder.GpuContext;
import dev.ladder.contract.support.Cuda;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Int32;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf("dev.ladder.contract.support.Target#hasGpu")
class GpuContextTest {
    @Test
    void buffersOfOtherContextsAreRefused() {
        try (GpuContext gpu = Context.gpu();
                GpuContext other = Context.gpu()) {
            Buffer<Float64> x = gpu.copyOf(new double[] {1});
            assertThatIllegalArgumentException().isThrownBy(() -> swap(gpu, x, other.allocate(FLOAT64, 1)));
            assertThatIllegalArgumentException().isThrownBy(() -> swap(gpu, x, Buffer.wrap(new double[1])));
            assertThatIllegalArgumentException().isThrownBy(() -> swap(Context.cpu(1), x, Buffer.wrap(new double[1])));
            assertThat(other.copyOf(x).toDoubleArray()).containsExactly(1);
        }
    }

    @Test
    void worksOnTheCallersStreamAndPointers() {
        try (GpuContext caller = Context.gpu()) {
            Buffer<Float64> theirs = caller.copyOf(new double[] {1, 2, 3, 4});
            GpuContext gpu = Context.gpu();
            GpuContext onTheirStream = gpu.onStream(caller.stream());
            assertThat(onTheirStream.stream()).isEqualTo(caller.stream());
            Buffer<Float64> view = gpu.wrap(FLOAT64, theirs.deviceAddress(), 4);
            swap(onTheirStream, view.slice(0, 2), view.slice(2, 2));
            view.close();
            gpu.close();
            assertThatIllegalStateException().isThrownBy(onTheirStream::synchronize);
            assertThat(theirs.toDoubleArray()).containsExactly(3, 4, 1, 2);
        }
    }

    @Test
    void pinnedMemoryCarriesDataBothWaysUntilTheContextCloses() {
        Buffer<Float64> pinned;
        try (GpuContext gpu = Context.gpu()) {
            pinned = gpu.allocatePinned(FLOAT64, 2);
            pinned.copyFrom(Buffer.wrap(new double[] {1, 2}));
            Buffer<Float64> resident = gpu.copyOf(pinned);
            swap(gpu, resident.slice(0, 1), resident.slice(1, 1));
            pinned.copyFrom(resident);
            assertThat(pinned.toDoubleArray()).containsExactly(2, 1);
        }
        assertThatIllegalStateException().isThrownBy(pinned::toDoubleArray);
    }

    @Test
    void closingAPinnedBufferFreesIt() {
        try (GpuContext gpu = Context.gpu()) {
            Buffer<Float64> pinned = gpu.allocatePinned(FLOAT64, 1 << 20);
            long address = pinned.segment().address();
            long flags = gpu.allocatePinned(FLOAT64, 1).segment().address();
            assertThat(Cuda.result("cuMemHostGetFlags", flags, address)).isZero();
            pinned.close();
            assertThat(Cuda.result("cuMemHostGetFlags", flags, address)).isNotZero();
        }
    }

    @Test
    void aClosedBufferIsNotReusedWhileAnotherStreamNeedsIt() {
        try (GpuContext caller = Context.gpu();
                GpuContext gpu = Context.gpu()) {
            GpuContext other = gpu.onStream(caller.stream());
            Buffer<Float64> x = gpu.copyOf(new double[] {1});
            Buffer<Float64> y = gpu.copyOf(new double[] {2});
            swap(other, x, y);
            other.synchronize();
            Cuda.keepBusy(other.stream());
            swap(other, x, y);
            x.close();
            Buffer<Float64> successor = gpu.copyOf(new double[] {3});
            assertThat(y.toDoubleArray()).containsExactly(2);
            assertThat(successor.toDoubleArray()).containsExactly(3);
        }
    }

    @Test
    void arraysAreTakenAtOnceThoughTheStreamIsBusy() {
        try (GpuContext gpu = Context.gpu()) {
            Cuda.keepBusy(gpu.stream());
            List<Buffer<Int32>> copies = IntStream.range(0, 20)
                    .mapToObj(k -> gpu.copyOf(IntStream.range(k, k + 200_000).toArray()))
                    .toList();
            for (int k = 0; k < copies.size(); k++) {
                assertArrayEquals(
                        IntStream.range(k, k + 200_000).toArray(), copies.get(k).toIntArray());
            }
        }
    }

    @Test
    void theCallersCudaContextStaysCurrent() {
        long own = Cuda.query("cuCtxCreate_v2", 0, 0);
        try {
            try (GpuContext gpu = Context.gpu()) {
                Buffer<Float64> x = gpu.copyOf(new double[] {1});
                swap(gpu, x, gpu.copyOf(new double[] {7}));
                assertThat(x.toDoubleArray()).containsExactly(7);
                gpu.allocatePinned(FLOAT64, 1);
            }
            assertThat(Cuda.query("cuCtxGetCurrent")).isEqualTo(own);
        } finally {
            Cuda.call("cuCtxDestroy_v2", own);
        }
    }

    @Test
    void runningOutOfMemoryLeavesTheContextUsable() {
        try (GpuContext gpu = Context.gpu()) {
            assertThatThrownBy(() -> gpu.allocate(FLOAT64, 1L << 36))
                    .isInstanceOf(OutOfMemoryError.class)
                    .hasMessageContaining("549755813888");
            Buffer<Float64> x = gpu.allocate(FLOAT64, 1);
            swap(gpu, x, gpu.copyOf(new double[] {7}));
            assertThat(x.toDoubleArray()).containsExactly(7);
        }
    }
}
