package dev.ladder.internal.cpu.arithmetic;

import dev.ladder.internal.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** {@link Real} for one lane of double. Names that end in Plain or Anywhere serve that kind of memory. */
final class OneDouble {
    private OneDouble() {}

    static int lanes() {
        return 1;
    }

    static boolean isVector() {
        return false;
    }

    static double of(double constant) {
        return constant;
    }

    static double laneNumbers() {
        return 0;
    }

    static double loadPlain(Memory memory, long index) {
        return memory.doubles[(int) index];
    }

    static double loadAnywhere(Memory memory, long index) {
        return memory.inArray
                ? memory.doubles[memory.start + (int) index]
                : memory.view.getAtIndex(ValueLayout.JAVA_DOUBLE, index);
    }

    static void storePlain(double a, Memory memory, long index) {
        memory.doubles[(int) index] = a;
    }

    static void storeAnywhere(double a, Memory memory, long index) {
        if (memory.inArray) {
            memory.doubles[memory.start + (int) index] = a;
        } else {
            memory.view.setAtIndex(ValueLayout.JAVA_DOUBLE, index, a);
        }
    }

    static double loadNative(MemorySegment segment, long index) {
        return segment.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, index * Double.BYTES);
    }

    static void storeNative(double a, MemorySegment segment, long index) {
        segment.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, index * Double.BYTES, a);
    }

    static Real gather(Memory memory, long index, long unusedStep) {
        return Real.load(memory, index);
    }

    static void scatter(Real a, Memory memory, long index, long unusedStep) {
        a.store(memory, index);
    }

    static int bytes() {
        return Double.BYTES;
    }

    static double readPlain(Memory memory, long index) {
        return loadPlain(memory, index);
    }

    static double readAnywhere(Memory memory, long index) {
        return loadAnywhere(memory, index);
    }

    static void writePlain(Memory memory, long index, double value) {
        storePlain(value, memory, index);
    }

    static void writeAnywhere(Memory memory, long index, double value) {
        storeAnywhere(value, memory, index);
    }

    static double readArray(Object array, int index) {
        return ((double[]) array)[index];
    }

    static void writeArray(Object array, int index, double value) {
        ((double[]) array)[index] = value;
    }

    static double plus(double a, double b) {
        return a + b;
    }

    static double minus(double a, double b) {
        return a - b;
    }

    static double times(double a, double b) {
        return a * b;
    }

    static double dividedBy(double a, double b) {
        return a / b;
    }

    static double fma(double a, double b, double c) {
        return Math.fma(a, b, c);
    }

    static double negate(double a) {
        return -a;
    }

    static double abs(double a) {
        return Math.abs(a);
    }

    static double sqrt(double a) {
        return Math.sqrt(a);
    }

    static double max(double a, double b) {
        return Math.max(a, b);
    }

    static boolean lessThan(double a, double b) {
        return a < b;
    }

    static boolean equalTo(double a, double b) {
        return a == b;
    }

    static double blend(double a, double b, boolean mask) {
        return mask ? b : a;
    }

    static boolean lanesWithBit(int unusedBit) {
        return false;
    }

    static double swapLanes(double a, int unusedBit) {
        return a;
    }

    static double lane(double a, int unusedLane) {
        return a;
    }

    static double evens(double a, double unused) {
        return a;
    }

    static double odds(double unused, double b) {
        return b;
    }

    static double zipLow(double a, double unused) {
        return a;
    }

    static double zipHigh(double unused, double b) {
        return b;
    }
}
