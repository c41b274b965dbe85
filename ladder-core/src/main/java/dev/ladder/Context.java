package dev.ladder;

import dev.ladder.data.Buffer;
import dev.ladder.data.Complex128;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float32;
import dev.ladder.data.Float64;
import dev.ladder.data.Int32;

/**
 * Where solvers run: a back end, its threads or stream, and work space that calls reuse.
 *
 * <p>Any number of threads may use a context at once, but not while one closes it. With the same input, back end and
 * machine, results have the same bits whatever the number of threads. A context's threads never keep the JVM alive.
 * Using a closed context or buffer throws {@link IllegalStateException}.
 */
public sealed interface Context extends AutoCloseable permits BackendContext, GpuContext {
    /** Returns a CPU context with a thread for each processor. */
    static Context cpu() {
        return cpu(Runtime.getRuntime().availableProcessors());
    }

    /** Returns a CPU context that uses up to {@code threads} threads, the caller's included. */
    static Context cpu(int threads) {
        return BackendContext.onCpu(threads, true);
    }

    /** Returns a CPU context that does without the Vector API. */
    static Context scalarCpu(int threads) {
        return BackendContext.onCpu(threads, false);
    }

    /**
     * Returns a context on the first GPU, with a stream of its own.
     *
     * @throws BackendUnavailableException if there is none
     */
    static GpuContext gpu() {
        return gpu(0);
    }

    /**
     * Returns a context on a GPU, numbered as in {@link GpuContext#devices}, with a stream of its own.
     *
     * @throws BackendUnavailableException if there is no such device
     */
    static GpuContext gpu(int device) {
        return DeviceContext.open(device);
    }

    /**
     * Returns a buffer of zeros in this back end's memory. A GPU context frees its remaining buffers when it closes.
     *
     * @throws OutOfMemoryError if the memory is not there; the context stays usable
     */
    <T> Buffer<T> allocate(ElementType<T> type, long length);

    /** Returns a copy, in this back end's memory, of a buffer from anywhere. */
    <T> Buffer<T> copyOf(Buffer<T> source);

    /** Returns a copy of the array in this back end's memory. For {@link Complex128}, wrap the array first. */
    default Buffer<Float64> copyOf(double[] array) {
        return copyOf(Buffer.wrap(array));
    }

    /** Returns a copy of the array in this back end's memory. */
    default Buffer<Float32> copyOf(float[] array) {
        return copyOf(Buffer.wrap(array));
    }

    /** Returns a copy of the array in this back end's memory. */
    default Buffer<Int32> copyOf(int[] array) {
        return copyOf(Buffer.wrap(array));
    }

    /** Returns a reusable status for batches of {@code count} members. */
    default BatchStatus newStatus(int count) {
        return BatchStatus.wrap(allocate(ElementType.INT32, count));
    }

    /** Waits until all calls so far are done. On the CPU they already are. */
    void synchronize();

    /**
     * Gives back the work space that calls have made this context keep; later calls take what they need anew. A GPU
     * context first waits for its calls. Buffers and factorizations stay as they are.
     */
    void releaseWorkspace();

    /** Releases the threads, stream and memory. Closing again does nothing. */
    @Override
    void close();

    /** Describes the hardware in use, for people. */
    @Override
    String toString();
}
