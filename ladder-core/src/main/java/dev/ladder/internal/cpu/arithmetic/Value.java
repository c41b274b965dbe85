package dev.ladder.internal.cpu.arithmetic;

import dev.ladder.internal.memory.Memory;

/**
 * One scalar of the kernel's type per lane. Indices count scalars.
 *
 * <p>No instance ever exists. The expander replaces each value by one or two primitives or vectors, and each native
 * method by the body of its namesake in {@code RealArithmetic} or {@code ComplexArithmetic}. So values live in local
 * variables, arguments and results of static methods only: never in a field, an array or a lambda. One lane rounds
 * exactly as many do, so a one-lane kernel can finish a vector kernel's tail.
 */
public final class Value {
    private Value() {}

    public static int lanes() {
        return Real.lanes();
    }

    /** Returns 2 for a complex type, else 1. */
    public static native int parts();

    /** Returns re + i im. A real type drops {@code im}. */
    public static native Value of(Real re, Real im);

    public static Value constant(double re) {
        return of(Real.of(re), Real.of(0));
    }

    /** Loads adjacent scalars, one into each lane. */
    public static native Value load(Memory memory, long index);

    public native void store(Memory memory, long index);

    /** Loads scalars {@code step} apart, one into each lane. Not for vectors. */
    public static native Value gather(Memory memory, long index, long step);

    public native void scatter(Memory memory, long index, long step);

    /** Loads one scalar into every lane. */
    public static native Value broadcast(Memory memory, long index);

    /**
     * Loads a pack: the space of {@link #lanes} scalars, holding all real parts before all imaginary ones. It needs no
     * shuffle, and its memory must be plain, as scratch space is. For a real type or without vectors, it is the ordinary order.
     */
    public static native Value loadPack(Memory memory, long index);

    public native void storePack(Memory memory, long index);

    /** Copies one scalar. */
    public static native void copy(Memory from, long index, Memory to, long toIndex);

    /** Copies one scalar into a lane of the pack at {@code pack}. */
    public static native void copyToLane(Memory from, long index, Memory to, long pack, int lane);

    /** Copies one scalar out of a lane of the pack at {@code pack}. */
    public static native void copyFromLane(Memory from, long pack, int lane, Memory to, long index);

    public native Real re();

    public native Real im();

    public native Value plus(Value other);

    public native Value minus(Value other);

    public native Value times(Value other);

    public native Value scaledBy(Real factor);

    /** Returns this + a b, with fused operations. */
    public native Value plusProduct(Value a, Value b);

    /** Returns this - a b, with fused operations. Where one factor stays fixed in a loop, pass it as {@code a}. */
    public native Value minusProduct(Value a, Value b);

    /** Divides without overflow where the quotient is representable. */
    public native Value dividedBy(Value divisor);

    /** Returns 1 / this, which overflows for most subnormal numbers. */
    public native Value reciprocal();

    public native Value negate();

    public native Value conjugate();

    /** Returns |re| + |im|, the size by which LAPACK chooses pivots. */
    public native Real magnitude();

    /** Returns {@code other} where the mask is set, and this elsewhere. */
    public native Value blend(Value other, Mask mask);

    public native Mask isFinite();

    public Mask isZero() {
        return magnitude().equalTo(Real.of(0));
    }
}
