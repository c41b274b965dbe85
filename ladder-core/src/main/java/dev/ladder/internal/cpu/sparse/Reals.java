package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.internal.memory.Memory;
import java.util.Arrays;

/** Plain memory as reals of either precision, outside the kernels. */
public final class Reals {
    private Reals() {}

    public static double get(Memory memory, int index) {
        return memory.floats.length > 0 ? memory.floats[index] : memory.doubles[index];
    }

    public static void set(Memory memory, int index, double value) {
        if (memory.floats.length > 0) {
            memory.floats[index] = (float) value;
        } else {
            memory.doubles[index] = value;
        }
    }

    /** Returns the same numbers as a buffer. */
    public static <T> Buffer<T> buffer(ElementType<T> type, Memory memory) {
        return type.isSinglePrecision() ? Buffer.wrap(type, memory.floats) : Buffer.wrap(type, memory.doubles);
    }

    /** Zeroes the first reals. */
    public static void clear(Memory memory, int count) {
        fill(memory, 0, count, 0);
    }

    public static void fill(Memory memory, int from, int to, double value) {
        if (memory.floats.length > 0) {
            Arrays.fill(memory.floats, from, to, (float) value);
        } else {
            Arrays.fill(memory.doubles, from, to, value);
        }
    }

    /** Copies {@code count} reals of one lane to a lane of packs of another width. */
    public static void copyLane(
            Memory from, int fromLanes, int fromLane, Memory to, int toLanes, int toLane, int count) {
        for (int k = 0; k < count; k++) {
            set(to, k * toLanes + toLane, get(from, k * fromLanes + fromLane));
        }
    }
}
