package dev.ladder.internal.cpu.sparse;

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

    /** Zeroes the first reals. */
    public static void clear(Memory memory, int count) {
        if (memory.floats.length > 0) {
            Arrays.fill(memory.floats, 0, count, 0);
        } else {
            Arrays.fill(memory.doubles, 0, count, 0);
        }
    }

    /** Returns the Java array that holds the reals. */
    public static Object array(Memory memory) {
        return memory.floats.length > 0 ? memory.floats : memory.doubles;
    }
}
