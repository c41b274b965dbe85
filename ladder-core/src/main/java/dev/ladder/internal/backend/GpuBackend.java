package dev.ladder.internal.backend;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;

/** A back end with its own memory, whose calls are ordered on a stream. */
public abstract class GpuBackend extends Backend {
    public abstract long stream();

    /** Returns a back end that shares this one's buffers, on a stream that the caller owns. */
    public abstract GpuBackend onStream(long stream);

    /** Makes later work wait for the work so far of another back end. The host does not wait. */
    public abstract void follow(GpuBackend earlier);

    public abstract <T> Buffer<T> wrap(ElementType<T> type, long deviceAddress, long length);

    public abstract <T> Buffer<T> allocatePinned(ElementType<T> type, long length);
}
