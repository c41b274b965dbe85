package dev.ladder.rocm;

import dev.ladder.Context;
import dev.ladder.GpuContext;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.GpuBackend;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A context on one stream, with what this layer keeps between the calls on that stream. */
final class Queue implements AutoCloseable {
    private final Context parent;
    private final Context context;
    private final Map<Slot, Buffer<?>> reserved = new HashMap<>();
    private final Map<String, WeakReference<Operand<?>>> lastBatches = new HashMap<>();

    private record Slot(String name, ElementType<?> type) {}

    Queue(Context parent, long stream) {
        this.parent = parent;
        this.context = parent instanceof GpuContext gpu && gpu.stream() != stream ? gpu.onStream(stream) : parent;
    }

    static long streamOf(Context context) {
        return context instanceof GpuContext gpu ? gpu.stream() : 0;
    }

    /** Returns a queue with a life of its own, on the context's own stream, which no {@code setStream} can end. */
    Queue fork() {
        return new Queue(parent, streamOf(parent));
    }

    /** Makes later work wait for the work so far on another queue. The host does not wait. */
    void follow(Queue earlier) {
        if (Backend.of(context) instanceof GpuBackend gpu && Backend.of(earlier.context) instanceof GpuBackend other) {
            gpu.follow(other);
        }
    }

    Context context() {
        return context;
    }

    boolean isOnGpu() {
        return context instanceof GpuContext;
    }

    boolean isOpen() {
        try {
            Backend.of(context);
            return true;
        } catch (IllegalStateException closed) {
            return false;
        }
    }

    /** Returns memory that is valid until the next request under this name. */
    @SuppressWarnings("unchecked") // The slot holds the type.
    <T> Buffer<T> reserve(String name, ElementType<T> type, long length) {
        Slot slot = new Slot(name, type);
        Buffer<T> buffer = (Buffer<T>) reserved.get(slot);
        if (buffer == null || buffer.length() < length) {
            Buffer<T> larger = context.allocate(type, length);
            reserved.put(slot, larger);
            if (buffer != null) {
                buffer.close();
            }
            return larger;
        }
        return buffer.length() == length ? buffer : buffer.slice(0, length);
    }

    /** Reuses the operand of a repeated pointer array, whose overlap test and GPU address table are made only once. */
    @SuppressWarnings("unchecked") // Equal buffers have equal types.
    <T> Operand<T> batch(String name, ElementType<T> type, List<Buffer<T>> members, Layout layout) {
        WeakReference<Operand<?>> remembered = lastBatches.get(name);
        Operand<?> last = remembered == null ? null : remembered.get();
        if (last != null && last.layout().equals(layout) && last.buffers().equals(members)) {
            return (Operand<T>) last;
        }
        Operand<T> batch = Operand.of(type, members, layout);
        lastBatches.put(name, new WeakReference<>(batch));
        return batch;
    }

    @Override
    public void close() {
        reserved.values().forEach(Buffer::close);
        reserved.clear();
        if (!context.equals(parent)) {
            context.close();
        }
    }
}
