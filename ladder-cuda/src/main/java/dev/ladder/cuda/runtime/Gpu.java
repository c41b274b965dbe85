package dev.ladder.cuda.runtime;

import dev.ladder.cuda.driver.Driver;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.KernelEvents;
import dev.ladder.internal.memory.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One stream on one card, with the memory allocated on it. Allocation is ordered on the stream too, so only reading a
 * result waits. Thread-safe; hold its monitor across launches that share the {@link #workspace}.
 */
public final class Gpu implements AutoCloseable {
    private static final int STAGING_BYTES = 1 << 20;

    private final Device device;
    private final long stream;
    private final @Nullable Gpu parent;
    private final KernelEvents events;
    private final Set<DeviceBuffer<?>> allocations = new HashSet<>();
    private final PointerTables tables = new PointerTables(this);
    private @Nullable Arena pinned;
    private @Nullable Buffer<?> workspace;
    private volatile boolean closed;

    /** Makes a stream of its own. */
    public Gpu(Device device, KernelEvents events) {
        this.device = device;
        this.stream = device.driver().createStream();
        this.parent = null;
        this.events = events;
    }

    /** Borrows a stream, and shares buffers with {@code parent}. */
    public Gpu(Gpu parent, long stream, KernelEvents events) {
        this.device = parent.device;
        this.stream = stream;
        this.parent = parent;
        this.events = events;
    }

    public Device device() {
        return device;
    }

    public long stream() {
        return stream;
    }

    KernelEvents events() {
        return events;
    }

    PointerTables tables() {
        return tables;
    }

    boolean isOpen() {
        return !closed;
    }

    private Gpu root() {
        return parent == null ? this : parent.root();
    }

    public boolean canUse(Region region) {
        return region instanceof DeviceBuffer<?> buffer && buffer.gpu().root().equals(root());
    }

    public Launch launch(Kernel kernel) {
        return new Launch(this, kernel);
    }

    /** Returns uninitialised memory, aligned to 256 bytes, that lives until it or this closes. */
    public synchronized <T> Buffer<T> allocate(ElementType<T> type, long length) {
        long address = device.driver().allocate(Math.max(length * type.bytes(), 1), stream);
        DeviceBuffer<T> buffer = new DeviceBuffer<>(this, type, address, length, null);
        allocations.add(buffer);
        return buffer;
    }

    public <T> Buffer<T> copyOf(Buffer<T> source) {
        Buffer<T> copy = allocate(source.type(), source.length());
        copy.copyFrom(source);
        return copy;
    }

    public <T> Buffer<T> wrap(ElementType<T> type, long address, long length) {
        return new DeviceBuffer<>(this, type, address, length, null);
    }

    @SuppressWarnings("MustBeClosedChecker") // Closed with this stream.
    public synchronized MemorySegment allocatePinned(long bytes) {
        if (pinned == null) {
            pinned = Arena.ofShared();
        }
        return device.driver().allocatePinned(bytes, pinned).fill((byte) 0);
    }

    synchronized void free(DeviceBuffer<?> buffer) {
        if (allocations.remove(buffer)) {
            device.driver().free(buffer.address(), stream);
        }
    }

    /** Returns the address of uninitialised, reused memory, valid until the next call for more. */
    public synchronized long workspace(long bytes) {
        if (workspace == null || workspace.length() < bytes) {
            if (workspace != null) {
                workspace.close();
                workspace = null;
            }
            workspace = allocate(ElementType.INT8, bytes);
        }
        return workspace.deviceAddress();
    }

    public synchronized long workspaceBytes() {
        return workspace == null ? 0 : workspace.length();
    }

    public void fill(long address, byte value, long bytes) {
        if (bytes > 0) {
            device.driver().fill(address, value, bytes, stream);
        }
    }

    public void clear(Buffer<?> buffer) {
        fill(buffer.deviceAddress(), (byte) 0, buffer.length() * buffer.type().bytes());
    }

    /** Copies from memory that is ordered on {@code from}'s stream. Across streams, it waits for both. */
    void copy(long target, long source, long bytes, Gpu from) {
        if (bytes == 0) {
            return;
        }
        if (from.stream != stream) {
            from.synchronize();
        }
        device.driver().copyOnDevice(target, source, bytes, stream);
        if (from.stream != stream) {
            synchronize();
        }
    }

    void upload(long target, MemorySegment source) {
        if (source.isNative() && source.byteSize() > 0) {
            // The driver may read page-locked memory later, and the caller may overwrite it on return.
            device.driver().copyToDevice(target, source, stream);
            awaitTransfer(source);
            return;
        }
        // From pageable memory, the driver has taken the bytes by the time it returns.
        inChunks(
                source,
                (chunk, staging, offset) ->
                        device.driver().copyToDevice(target + offset, staging.copyFrom(chunk), stream));
    }

    void download(MemorySegment target, long source) {
        if (target.isNative() && target.byteSize() > 0) {
            device.driver().copyToHost(target, source, stream);
            awaitTransfer(target);
            return;
        }
        inChunks(target, (chunk, staging, offset) -> {
            download(staging, source + offset);
            chunk.copyFrom(staging);
        });
    }

    private void awaitTransfer(MemorySegment host) {
        try {
            synchronize();
        } finally {
            Reference.reachabilityFence(host);
        }
    }

    private interface ChunkAction {
        void run(MemorySegment chunk, MemorySegment staging, long offset);
    }

    /** The collector may move an array, so the driver sees it through native memory. */
    private static void inChunks(MemorySegment heap, ChunkAction action) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment staging = arena.allocate(ValueLayout.JAVA_BYTE, Math.min(heap.byteSize(), STAGING_BYTES));
            for (long offset = 0; offset < heap.byteSize(); offset += STAGING_BYTES) {
                long bytes = Math.min(STAGING_BYTES, heap.byteSize() - offset);
                action.run(heap.asSlice(offset, bytes), staging.asSlice(0, bytes), offset);
            }
        }
    }

    public void synchronize() {
        device.driver().synchronize(stream);
    }

    @Override
    public synchronized void close() {
        closed = true;
        Driver driver = device.driver();
        List.copyOf(allocations).forEach(this::free);
        if (pinned != null) {
            pinned.close();
        }
        if (parent == null) {
            // The memory pool returns freed memory to the system when a stream is synchronised.
            driver.synchronize(stream);
            driver.destroyStream(stream);
        }
    }
}
