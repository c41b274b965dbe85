package dev.ladder;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import java.util.List;

/**
 * A context on an NVIDIA GPU, which needs {@code ladder-cuda} on the class or module path. It runs in the device's
 * primary CUDA context, as the CUDA runtime does, so pointers and streams can be shared with other libraries. Calls are
 * ordered on one stream and may return before they are done. Thread-safety is as for {@link Context}.
 */
public sealed interface GpuContext extends Context permits DeviceContext {
    /**
     * Describes each GPU, for people.
     *
     * @throws BackendUnavailableException if there is none, with the reason
     */
    static List<String> devices() {
        return DeviceContext.describeAll();
    }

    /** Returns the {@code CUstream} on which calls are ordered. */
    long stream();

    /**
     * Returns a context whose calls are ordered on the caller's {@code CUstream}; 0 is the default stream. The two
     * contexts accept each other's buffers, whose copies and release are ordered with the calls of both. Ordering a
     * call on one stream against a call on the other is the caller's job. Closing this context closes the new one; the
     * stream must outlive that, and is never destroyed.
     */
    GpuContext onStream(long stream);

    /** Returns a view of device memory that the caller allocated, keeps alive and frees. */
    <T> Buffer<T> wrap(ElementType<T> type, long deviceAddress, long length);

    /**
     * Returns page-locked host memory, zeroed, which copies to and from the GPU fastest. Closing it, or this context,
     * frees it.
     */
    <T> Buffer<T> allocatePinned(ElementType<T> type, long length);
}
