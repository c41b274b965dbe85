package dev.ladder.internal.cpu.arithmetic;

import dev.ladder.internal.memory.Memory;

/**
 * {@link Real} and {@link Mask} for two vectors or two scalars, as far as kernels need them. Within this class they
 * mean one of the two: a number arrives as its low and high halves, and leaves through {@code join}.
 */
final class TwoHalves {
    /** Expands to nothing: two halves side by side are the whole. */
    private static native Real join(Real low, Real high);

    private static native Mask join(Mask low, Mask high);

    private TwoHalves() {}

    static int lanes() {
        return 2 * Real.lanes();
    }

    static boolean isVector() {
        return Real.isVector();
    }

    static Real of(double constant) {
        Real half = Real.of(constant);
        return join(half, half);
    }

    static Real load(Memory memory, long index) {
        return join(Real.load(memory, index), Real.load(memory, index + Real.lanes()));
    }

    static void store(Real a0, Real a1, Memory memory, long index) {
        a0.store(memory, index);
        a1.store(memory, index + Real.lanes());
    }

    static Real gather(Memory memory, long index, long step) {
        return join(Real.gather(memory, index, step), Real.gather(memory, index + step, step));
    }

    static void scatter(Real a0, Real a1, Memory memory, long index, long step) {
        a0.scatter(memory, index, step);
        a1.scatter(memory, index + step, step);
    }

    static Real plus(Real a0, Real a1, Real b0, Real b1) {
        return join(a0.plus(b0), a1.plus(b1));
    }

    static Real minus(Real a0, Real a1, Real b0, Real b1) {
        return join(a0.minus(b0), a1.minus(b1));
    }

    static Real times(Real a0, Real a1, Real b0, Real b1) {
        return join(a0.times(b0), a1.times(b1));
    }

    static Real dividedBy(Real a0, Real a1, Real b0, Real b1) {
        return join(a0.dividedBy(b0), a1.dividedBy(b1));
    }

    static Real max(Real a0, Real a1, Real b0, Real b1) {
        return join(a0.max(b0), a1.max(b1));
    }

    static Mask lessThan(Real a0, Real a1, Real b0, Real b1) {
        return join(a0.lessThan(b0), a1.lessThan(b1));
    }

    static Mask equalTo(Real a0, Real a1, Real b0, Real b1) {
        return join(a0.equalTo(b0), a1.equalTo(b1));
    }

    static Real fma(Real a0, Real a1, Real b0, Real b1, Real c0, Real c1) {
        return join(a0.fma(b0, c0), a1.fma(b1, c1));
    }

    static Real negate(Real a0, Real a1) {
        return join(a0.negate(), a1.negate());
    }

    static Real abs(Real a0, Real a1) {
        return join(a0.abs(), a1.abs());
    }

    static Real sqrt(Real a0, Real a1) {
        return join(a0.sqrt(), a1.sqrt());
    }

    static Real blend(Real a0, Real a1, Real b0, Real b1, Mask m0, Mask m1) {
        return join(a0.blend(b0, m0), a1.blend(b1, m1));
    }

    static Mask lanesWithBit(int bit) {
        if (bit < Real.lanes()) {
            Mask half = Real.lanesWithBit(bit);
            return join(half, half);
        }
        Mask none = Real.of(0).lessThan(Real.of(0));
        return join(none, none.not());
    }

    static double lane(Real a0, Real a1, int lane) {
        return lane < Real.lanes() ? a0.lane(lane) : a1.lane(lane - Real.lanes());
    }

    static Mask and(Mask a0, Mask a1, Mask b0, Mask b1) {
        return join(a0.and(b0), a1.and(b1));
    }

    static Mask or(Mask a0, Mask a1, Mask b0, Mask b1) {
        return join(a0.or(b0), a1.or(b1));
    }

    static Mask not(Mask a0, Mask a1) {
        return join(a0.not(), a1.not());
    }

    static boolean any(Mask a0, Mask a1) {
        return a0.or(a1).any();
    }

    static boolean all(Mask a0, Mask a1) {
        return a0.and(a1).all();
    }

    static long bits(Mask a0, Mask a1) {
        return a0.bits() | a1.bits() << Real.lanes();
    }
}
