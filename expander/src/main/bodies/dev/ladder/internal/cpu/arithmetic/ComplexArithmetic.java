package dev.ladder.internal.cpu.arithmetic;

import dev.ladder.internal.memory.Memory;

/** {@link Value} for the complex types: a value arrives as two {@link Real}s, and leaves through {@link #pair}. */
final class ComplexArithmetic {
    /** Expands to nothing: two reals side by side are a complex value. */
    private static native Value pair(Real re, Real im);

    private ComplexArithmetic() {}

    static int parts() {
        return 2;
    }

    static Value of(Real re, Real im) {
        return pair(re, im);
    }

    static Value load(Memory memory, long index) {
        long first = 2 * index;
        Real low = Real.load(memory, first);
        Real high = Real.load(memory, first + Real.lanes());
        return pair(low.evens(high), low.odds(high));
    }

    static void store(Real ar, Real ai, Memory memory, long index) {
        long first = 2 * index;
        ar.zipLow(ai).store(memory, first);
        ar.zipHigh(ai).store(memory, first + Real.lanes());
    }

    static Value gather(Memory memory, long index, long step) {
        long first = 2 * index;
        return pair(Real.gather(memory, first, 2 * step), Real.gather(memory, first + 1, 2 * step));
    }

    static void scatter(Real ar, Real ai, Memory memory, long index, long step) {
        long first = 2 * index;
        ar.scatter(memory, first, 2 * step);
        ai.scatter(memory, first + 1, 2 * step);
    }

    static Value broadcast(Memory memory, long index) {
        long first = 2 * index;
        return pair(Real.broadcast(memory, first), Real.broadcast(memory, first + 1));
    }

    @Plain
    static Value loadPack(Memory memory, long index) {
        if (!Real.isVector()) {
            return gather(memory, index, 1);
        }
        long first = 2 * index;
        return pair(Real.load(memory, first), Real.load(memory, first + Real.lanes()));
    }

    @Plain
    static void storePack(Real ar, Real ai, Memory memory, long index) {
        if (!Real.isVector()) {
            scatter(ar, ai, memory, index, 1);
            return;
        }
        long first = 2 * index;
        ar.store(memory, first);
        ai.store(memory, first + Real.lanes());
    }

    static void copy(Memory from, long index, Memory to, long toIndex) {
        Real.write(to, 2 * toIndex, Real.read(from, 2 * index));
        Real.write(to, 2 * toIndex + 1, Real.read(from, 2 * index + 1));
    }

    static void copyToLane(Memory from, long index, Memory to, long pack, int lane) {
        long first = 2 * pack + lane;
        Real.write(to, first, Real.read(from, 2 * index));
        Real.write(to, first + Real.lanes(), Real.read(from, 2 * index + 1));
    }

    static void copyFromLane(Memory from, long pack, int lane, Memory to, long index) {
        long first = 2 * pack + lane;
        Real.write(to, 2 * index, Real.read(from, first));
        Real.write(to, 2 * index + 1, Real.read(from, first + Real.lanes()));
    }

    static Real re(Real re, Real unusedIm) {
        return re;
    }

    static Real im(Real unusedRe, Real im) {
        return im;
    }

    static Value plus(Real ar, Real ai, Real br, Real bi) {
        return pair(ar.plus(br), ai.plus(bi));
    }

    static Value minus(Real ar, Real ai, Real br, Real bi) {
        return pair(ar.minus(br), ai.minus(bi));
    }

    static Value times(Real ar, Real ai, Real br, Real bi) {
        return pair(ar.fma(br, ai.negate().times(bi)), ar.fma(bi, ai.times(br)));
    }

    static Value scaledBy(Real ar, Real ai, Real factor) {
        return pair(ar.times(factor), ai.times(factor));
    }

    static Value plusProduct(Real cr, Real ci, Real ar, Real ai, Real br, Real bi) {
        return pair(ai.negate().fma(bi, ar.fma(br, cr)), ai.fma(br, ar.fma(bi, ci)));
    }

    static Value minusProduct(Real cr, Real ci, Real ar, Real ai, Real br, Real bi) {
        Real minusAr = ar.negate();
        return pair(ai.fma(bi, minusAr.fma(br, cr)), ai.negate().fma(br, minusAr.fma(bi, ci)));
    }

    /** With b = scale u and 1 <= |u|^2 <= 2, a / b = (a / |u|^2 / scale) conj(u), and no step exceeds |a / b|. */
    static Value dividedBy(Real ar, Real ai, Real br, Real bi) {
        Real scale = larger(br.abs(), bi.abs());
        Real ur = br.dividedBy(scale);
        Real ui = bi.dividedBy(scale);
        Real shrink = Real.of(1).dividedBy(ur.fma(ur, ui.times(ui)));
        return times(ar.times(shrink).dividedBy(scale), ai.times(shrink).dividedBy(scale), ur, ui.negate());
    }

    static Value reciprocal(Real ar, Real ai) {
        Real inverseScale = Real.of(1).dividedBy(larger(ar.abs(), ai.abs()));
        Real ur = ar.times(inverseScale);
        Real ui = ai.times(inverseScale);
        Real factor = inverseScale.dividedBy(ur.fma(ur, ui.times(ui)));
        return pair(ur.times(factor), ui.negate().times(factor));
    }

    static Real larger(Real a, Real b) {
        return a.blend(b, a.lessThan(b));
    }

    static Value negate(Real ar, Real ai) {
        return pair(ar.negate(), ai.negate());
    }

    static Value conjugate(Real ar, Real ai) {
        return pair(ar, ai.negate());
    }

    static Real magnitude(Real ar, Real ai) {
        return ar.abs().plus(ai.abs());
    }

    static Value blend(Real ar, Real ai, Real br, Real bi, Mask mask) {
        return pair(ar.blend(br, mask), ai.blend(bi, mask));
    }

    static Mask isFinite(Real ar, Real ai) {
        return ar.isFinite().and(ai.isFinite());
    }
}
