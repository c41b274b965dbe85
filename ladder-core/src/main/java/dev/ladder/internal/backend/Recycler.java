package dev.ladder.internal.backend;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.internal.memory.Memory;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Owns the buffers of some copies and factors, and hands them on to their successors. So a refactorization builds
 * everything anew, and inherits nothing but memory. Thread-safe.
 */
public final class Recycler implements AutoCloseable {
    private final Set<Buffer<?>> lent = new HashSet<>();
    private final Map<Size, Deque<Buffer<?>>> spare = new HashMap<>();

    private record Size(ElementType<?> type, long length) {}

    /** Takes charge of a new buffer. */
    public synchronized <T> Buffer<T> own(Buffer<T> buffer) {
        lent.add(buffer);
        return buffer;
    }

    /** Returns a spare buffer with whatever it held, or null. */
    @SuppressWarnings("unchecked") // The key has the type.
    public synchronized <T> @Nullable Buffer<T> reuse(ElementType<T> type, long length) {
        Deque<Buffer<?>> alike = spare.isEmpty() ? null : spare.get(new Size(type, length));
        return alike == null || alike.isEmpty() ? null : own((Buffer<T>) alike.pop());
    }

    /** Returns zeros in a spare Java array, or null. Any other spare buffer of the size is freed, to make room. */
    public <T> @Nullable Buffer<T> reuseCleared(ElementType<T> type, long length) {
        Buffer<T> buffer = reuse(type, length);
        if (buffer instanceof Memory memory && memory.inArray) {
            Arrays.fill(memory.doubles, 0);
            Arrays.fill(memory.floats, 0);
            Arrays.fill(memory.ints, 0);
            return buffer;
        }
        if (buffer != null) {
            disown(buffer);
            buffer.close();
        }
        return null;
    }

    /** Returns plain host memory of so many zeros. */
    public <T> Memory scalars(ElementType<T> type, long length) {
        if (length > Memory.MAX_ARRAY_LENGTH / type.parts()) {
            throw new OutOfMemoryError("a work array of " + length + " " + type + " elements exceeds Java's limit");
        }
        Buffer<T> buffer = reuseCleared(type, length);
        if (buffer == null) {
            int reals = (int) length * type.parts();
            buffer = own(
                    type.isSinglePrecision()
                            ? Buffer.wrap(type, new float[reals])
                            : Buffer.wrap(type, new double[reals]));
        }
        return (Memory) buffer;
    }

    /** Returns so many zeros. */
    public int[] ints(int length) {
        Buffer<?> buffer = reuseCleared(ElementType.INT32, length);
        return ((Memory) (buffer == null ? own(Buffer.wrap(new int[length])) : buffer)).ints;
    }

    /** Leaves host memory to the garbage collector. */
    public synchronized void disown(Object buffer) {
        lent.remove(buffer);
    }

    /** Takes back all buffers, which nothing may use any more, and frees those that went unused since the last time. */
    public synchronized void recycle() {
        freeSpare();
        for (Buffer<?> buffer : lent) {
            spare.computeIfAbsent(new Size(buffer.type(), buffer.length()), _ -> new ArrayDeque<>(1))
                    .push(buffer);
        }
        lent.clear();
    }

    private void freeSpare() {
        for (Deque<Buffer<?>> alike : spare.values()) {
            alike.forEach(Buffer::close);
        }
        spare.clear();
    }

    @Override
    public synchronized void close() {
        freeSpare();
        lent.forEach(Buffer::close);
        lent.clear();
    }
}
