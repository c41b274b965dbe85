package dev.ladder.cuda.runtime;

import static dev.ladder.data.ElementType.INT32;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.BatchStatus;
import dev.ladder.cuda.driver.Driver;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.internal.backend.KernelEvents;
import dev.ladder.internal.memory.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The order of copies, kernels and frees, under the least that a driver promises. It needs no card. */
class GpuTest {
    private final LazyDriver driver = new LazyDriver();
    private final Device device = new Device(
            new Driver(driver),
            0,
            _ -> {
                throw new AssertionError("no kernel is needed");
            },
            Runnable::run,
            null);
    private final Gpu gpu = new Gpu(device, new KernelEvents());
    private final Gpu other = new Gpu(gpu, driver.create(), new KernelEvents());

    /** Stands for a kernel on the other stream that adds 1 to the first element. */
    private void increment(Buffer<Int32> buffer) {
        assertThat(other.canUse(Region.of("buffer", buffer))).isTrue();
        long address = buffer.deviceAddress();
        driver.enqueue(other.stream(), () -> {
            assertThat(driver.isAllocated(address)).as("allocated").isTrue();
            LazyDriver.at(address, 4).set(JAVA_INT, 0, LazyDriver.at(address, 4).get(JAVA_INT, 0) + 1);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, Staging.BLOCK_BYTES / 2 + 1})
    void uploadsKeepTheirBytesUntilTheStreamHasReadThem(int length) {
        List<Buffer<Int32>> copies = new ArrayList<>();
        for (int k = 0; k < 40; k++) {
            copies.add(gpu.copyOf(Buffer.wrap(IntStream.range(k, k + length).toArray())));
        }
        for (int k = 0; k < 40; k++) {
            assertArrayEquals(
                    IntStream.range(k, k + length).toArray(), copies.get(k).toIntArray());
        }
    }

    @Test
    void neitherAnUploadNorALoanNorAFreeMakesTheHostWait() {
        Buffer<Int32> buffer = gpu.copyOf(Buffer.wrap(new int[] {1}));
        increment(buffer);
        buffer.close();
        other.close();
        assertThat(driver.calls).doesNotContain("cuStreamSynchronize");
    }

    @Test
    void copiesAreOrderedWithAnotherStreamsKernels() {
        Buffer<Int32> buffer = gpu.copyOf(Buffer.wrap(new int[] {1, 0}));
        increment(buffer.slice(0, 1));
        other.synchronize();
        increment(buffer);
        assertThat(buffer.toIntArray()).containsExactly(3, 0);
        increment(buffer);
        buffer.copyFrom(Buffer.wrap(new int[] {10, 0}));
        increment(buffer);
        Buffer<Int32> copy = gpu.copyOf(buffer);
        increment(buffer);
        other.synchronize();
        assertThat(copy.toIntArray()).containsExactly(11, 0);
        assertThat(buffer.toIntArray()).containsExactly(12, 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void memoryOutlivesAnotherStreamsKernels(boolean streamIsDestroyed) {
        Buffer<Int32> buffer = gpu.copyOf(Buffer.wrap(new int[] {1}));
        long address = buffer.deviceAddress();
        increment(buffer);
        if (streamIsDestroyed) {
            other.close();
            driver.destroy(other.stream());
        }
        buffer.close();
        gpu.releaseWorkspace();
        assertThat(LazyDriver.at(address, 4).get(JAVA_INT, 0)).isEqualTo(2);
        assertThat(driver.isAllocated(address)).isFalse();
    }

    @Test
    void aSmallBlockIsReusedOnlyAfterAnotherStreamsKernels() {
        Buffer<Int32> buffer = gpu.copyOf(Buffer.wrap(new int[] {1}));
        increment(buffer);
        buffer.close();
        Buffer<Int32> next = gpu.copyOf(Buffer.wrap(new int[] {7}));
        gpu.synchronize();
        other.synchronize();
        assertThat(next.toIntArray()).containsExactly(7);
        assertThat(driver.calls).containsOnlyOnce("cuMemAllocAsync");
    }

    @Test
    void aStatusFindsAFailureInAnyChunkAndFromAnotherStream() {
        int count = Staging.BLOCK_BYTES / 2 + 1;
        Buffer<Int32> codes = gpu.copyOf(Buffer.wrap(new int[count]));
        BatchStatus status = BatchStatus.wrap(codes);
        assertThat(status.firstFailure()).isEqualTo(-1);
        increment(codes);
        assertThat(status.firstFailure()).isZero();
        gpu.clear(codes);
        codes.slice(count - 1, 1).copyFrom(Buffer.wrap(new int[] {1}));
        assertThat(status.firstFailure()).isEqualTo(count - 1);
    }

    @Test
    void onlyAFewSmallBlocksAreKept() {
        IntStream.rangeClosed(1, 20)
                .forEach(length -> gpu.allocate(INT32, length).close());
        gpu.allocate(INT32, (1 << 20) + 1).close();
        assertThat(driver.calls).filteredOn("cuMemFreeAsync"::equals).hasSize(13);
    }

    @Test
    void workspaceIsGivenBackOnceItsKernelsAreDone() {
        long address = gpu.workspace(64);
        List<Boolean> allocatedForTheKernel = new ArrayList<>();
        driver.enqueue(gpu.stream(), () -> allocatedForTheKernel.add(driver.isAllocated(address)));
        gpu.releaseWorkspace();
        assertThat(allocatedForTheKernel).containsExactly(true);
        assertThat(driver.isAllocated(address)).isFalse();
        assertThat(gpu.workspace(8)).isNotEqualTo(address);
    }

    @Test
    void closingAPinnedBufferFreesItAtOnce() {
        Buffer<Int32> pinned = gpu.allocatePinned(INT32, 4);
        long address = pinned.segment().address();
        pinned.slice(0, 2).close();
        assertThat(driver.pinned).contains(address);
        pinned.close();
        assertThat(driver.pinned).doesNotContain(address);
        pinned.close();
        gpu.close();
        assertThat(driver.calls).containsOnlyOnce("cuMemFreeHost");
    }

    @Test
    void theCallersContextStaysCurrentEvenAfterAFailure() {
        assertThat(driver.contexts).isEmpty();
        driver.contexts.push(77L);
        gpu.copyOf(Buffer.wrap(new int[] {1})).toIntArray();
        driver.faulted = true;
        assertThatIllegalStateException().isThrownBy(gpu::synchronize);
        assertThat(driver.contexts).containsExactly(77L);
    }

    @Test
    void closingAfterAFaultTriesToReleaseEverythingAndThenReportsIt() {
        Buffer<Int32> first = gpu.allocate(INT32, 1);
        increment(gpu.allocate(INT32, 1));
        other.allocate(INT32, 1);
        List<Buffer<Int32>> pinned = List.of(gpu.allocatePinned(INT32, 1), gpu.allocatePinned(INT32, 1));
        driver.faulted = true;
        first.close();
        other.close();
        assertThatIllegalStateException().isThrownBy(gpu::close).withMessageContaining("error 700");
        assertThat(driver.calls).filteredOn("cuMemFreeAsync"::equals).hasSize(3);
        assertThat(driver.calls).filteredOn("cuMemFreeHost"::equals).hasSize(2);
        assertThat(driver.calls).contains("cuStreamDestroy_v2");
        pinned.forEach(buffer -> assertThatIllegalStateException().isThrownBy(buffer::toIntArray));
    }
}
