package dev.ladder.internal.cpu.runtime;

import dev.ladder.data.ElementType;
import dev.ladder.internal.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** One thread's work space. Each numbered slot grows on demand, and holds whatever its last user left. */
public final class Scratch {
    private static final int SLOTS = 5;
    private static final int LINE_BYTES = 64;

    private final @Nullable Memory[] memories = new Memory[2 * SLOTS];
    private final int[] @Nullable [] indices = new int[SLOTS][];
    private @Nullable MemorySegment aligned;

    /** Returns plain memory for at least {@code length} scalars. */
    public Memory scalars(int slot, ElementType<?> type, long length) {
        int index = 2 * slot + (type.isSinglePrecision() ? 1 : 0);
        Memory memory = memories[index];
        if (memory == null || memory.byteSize() < length * type.bytes()) {
            memory = newMemory(type, length);
            memories[index] = memory;
        }
        return memory;
    }

    /** Returns at least {@code length} ints. */
    public int[] ints(int slot, int length) {
        int[] array = indices[slot];
        if (array == null || array.length < length) {
            array = new int[length];
            indices[slot] = array;
        }
        return array;
    }

    /** Returns at least so many bytes of native memory that start on a cache line, which no Java array can promise. */
    public MemorySegment aligned(long bytes) {
        if (aligned == null || aligned.byteSize() < bytes) {
            aligned = Arena.ofAuto().allocate(bytes, LINE_BYTES);
        }
        return aligned;
    }

    /** Returns new plain memory of {@code length} zeros. */
    public static Memory newMemory(ElementType<?> type, long length) {
        if (length > Memory.MAX_ARRAY_LENGTH / type.parts()) {
            throw new OutOfMemoryError("a work array of " + length + " " + type + " elements exceeds Java's limit");
        }
        int reals = (int) length * type.parts();
        return type.isSinglePrecision() ? Memory.of(new float[reals]) : Memory.of(new double[reals]);
    }

    long bytes() {
        long bytes = aligned == null ? 0 : aligned.byteSize();
        for (Memory memory : memories) {
            bytes += memory == null ? 0 : memory.byteSize();
        }
        for (int[] array : indices) {
            bytes += array == null ? 0 : (long) array.length * Integer.BYTES;
        }
        return bytes;
    }
}
