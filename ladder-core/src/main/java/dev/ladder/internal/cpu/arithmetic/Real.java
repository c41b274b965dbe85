package dev.ladder.internal.cpu.arithmetic;

import dev.ladder.internal.memory.Memory;
import java.lang.foreign.MemorySegment;

/**
 * One real number per lane, in the kernel's precision. Indices count reals, so a complex element takes two. See {@link
 * Value} for the rules of use.
 */
public final class Real {
    private Real() {}

    public static native int lanes();

    /** Returns whether the lanes are those of vectors, and not one or two scalars. The expander knows the answer. */
    public static native boolean isVector();

    /** Returns the constant, rounded to the kernel's precision, in every lane. */
    public static native Real of(double constant);

    /** Returns 0, 1, 2, ... */
    public static native Real laneNumbers();

    public static native Real load(Memory memory, long index);

    public native void store(Memory memory, long index);

    /** Loads reals {@code step} apart, one into each lane. Not for vectors. */
    public static native Real gather(Memory memory, long index, long step);

    public native void scatter(Memory memory, long index, long step);

    /** Loads from a segment that is always native, for work space that must be aligned. */
    public static native Real loadNative(MemorySegment segment, long index);

    public native void storeNative(MemorySegment segment, long index);

    /** Returns the size of one real. */
    public static native int bytes();

    /** Reads one real, whatever the number of lanes. */
    public static native double read(Memory memory, long index);

    /** Writes one real, whatever the number of lanes. */
    public static native void write(Memory memory, long index, double value);

    /** Reads from a bare array of the kernel's precision, for calls too short to pay for a {@link Memory}. */
    public static native double readArray(Object array, int index);

    public static native void writeArray(Object array, int index, double value);

    public static Real broadcast(Memory memory, long index) {
        return of(read(memory, index));
    }

    public native Real plus(Real other);

    public native Real minus(Real other);

    public native Real times(Real other);

    public native Real dividedBy(Real other);

    /** Returns this * factor + addend, rounded once. */
    public native Real fma(Real factor, Real addend);

    public native Real negate();

    public native Real abs();

    public native Real sqrt();

    /** Returns the larger, or NaN if either is. */
    public native Real max(Real other);

    /** Returns the larger, or this if either is NaN. Cheaper than {@link #max}. */
    public Real larger(Real other) {
        return blend(other, lessThan(other));
    }

    public native Mask lessThan(Real other);

    public native Mask equalTo(Real other);

    /** Returns {@code other} where the mask is set, and this elsewhere. */
    public native Real blend(Real other, Mask mask);

    /** Returns the lanes whose number has a bit set, which must be the constant 1, 2, 4 or 8. */
    public static native Mask lanesWithBit(int bit);

    /** Swaps each lane with the one whose number differs in such a bit, which must be below the number of lanes. */
    public native Real swapLanes(int bit);

    public native double lane(int lane);

    /** Returns the sum of the lanes, in an order that depends only on their number. */
    public double sum() {
        double sum = lane(0);
        for (int lane = 1; lane < lanes(); lane++) {
            sum += lane(lane);
        }
        return sum;
    }

    public Mask isFinite() {
        return abs().lessThan(of(Double.POSITIVE_INFINITY));
    }

    /** Returns lanes 0, 2, 4, ... of this followed by {@code next}. */
    native Real evens(Real next);

    /** Returns lanes 1, 3, 5, ... of this followed by {@code next}. */
    native Real odds(Real next);

    /** Returns the first half of the sequence that takes lanes from this and {@code other} in turn. */
    native Real zipLow(Real other);

    /** Returns the second half of that sequence. */
    native Real zipHigh(Real other);
}
