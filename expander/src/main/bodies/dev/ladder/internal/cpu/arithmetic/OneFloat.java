package dev.ladder.internal.cpu.arithmetic;

import dev.ladder.internal.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** {@link Real} for one lane of float. Names that end in Plain or Anywhere serve that kind of memory. */
final class OneFloat {
    private OneFloat() {}

    static int lanes() {
        return 1;
    }

    static boolean isVector() {
        return false;
    }

    static float of(double constant) {
        return (float) constant;
    }

    static float laneNumbers() {
        return 0;
    }

    static float loadPlain(Memory memory, long index) {
        return memory.floats[(int) index];
    }

    static float loadAnywhere(Memory memory, long index) {
        return memory.inArray
                ? memory.floats[memory.start + (int) index]
                : memory.view.getAtIndex(ValueLayout.JAVA_FLOAT, index);
    }

    static void storePlain(float a, Memory memory, long index) {
        memory.floats[(int) index] = a;
    }

    static void storeAnywhere(float a, Memory memory, long index) {
        if (memory.inArray) {
            memory.floats[memory.start + (int) index] = a;
        } else {
            memory.view.setAtIndex(ValueLayout.JAVA_FLOAT, index, a);
        }
    }

    static float loadNative(MemorySegment segment, long index) {
        return segment.get(ValueLayout.JAVA_FLOAT_UNALIGNED, index * Float.BYTES);
    }

    static void storeNative(float a, MemorySegment segment, long index) {
        segment.set(ValueLayout.JAVA_FLOAT_UNALIGNED, index * Float.BYTES, a);
    }

    static Real gather(Memory memory, long index, long unusedStep) {
        return Real.load(memory, index);
    }

    static void scatter(Real a, Memory memory, long index, long unusedStep) {
        a.store(memory, index);
    }

    static int bytes() {
        return Float.BYTES;
    }

    static double readPlain(Memory memory, long index) {
        return loadPlain(memory, index);
    }

    static double readAnywhere(Memory memory, long index) {
        return loadAnywhere(memory, index);
    }

    static void writePlain(Memory memory, long index, double value) {
        storePlain((float) value, memory, index);
    }

    static void writeAnywhere(Memory memory, long index, double value) {
        storeAnywhere((float) value, memory, index);
    }

    static double readArray(Object array, int index) {
        return ((float[]) array)[index];
    }

    static void writeArray(Object array, int index, double value) {
        ((float[]) array)[index] = (float) value;
    }

    static float plus(float a, float b) {
        return a + b;
    }

    static float minus(float a, float b) {
        return a - b;
    }

    static float times(float a, float b) {
        return a * b;
    }

    static float dividedBy(float a, float b) {
        return a / b;
    }

    static float fma(float a, float b, float c) {
        return Math.fma(a, b, c);
    }

    static float negate(float a) {
        return -a;
    }

    static float abs(float a) {
        return Math.abs(a);
    }

    static float sqrt(float a) {
        return (float) Math.sqrt(a);
    }

    static float max(float a, float b) {
        return Math.max(a, b);
    }

    static boolean lessThan(float a, float b) {
        return a < b;
    }

    static boolean equalTo(float a, float b) {
        return a == b;
    }

    static float blend(float a, float b, boolean mask) {
        return mask ? b : a;
    }

    static boolean lanesWithBit(int unusedBit) {
        return false;
    }

    static float swapLanes(float a, int unusedBit) {
        return a;
    }

    static double lane(float a, int unusedLane) {
        return a;
    }

    static float evens(float a, float unused) {
        return a;
    }

    static float odds(float unused, float b) {
        return b;
    }

    static float zipLow(float a, float unused) {
        return a;
    }

    static float zipHigh(float unused, float b) {
        return b;
    }
}
