package dev.ladder.internal.cpu.arithmetic;

import dev.ladder.internal.memory.Memory;

/** {@link Value} for the real types: a value is one {@link Real}. */
final class RealArithmetic {
    private RealArithmetic() {}

    static int parts() {
        return 1;
    }

    static Real of(Real re, Real unusedIm) {
        return re;
    }

    static Real load(Memory memory, long index) {
        return Real.load(memory, index);
    }

    static void store(Real a, Memory memory, long index) {
        a.store(memory, index);
    }

    static Real gather(Memory memory, long index, long step) {
        return Real.gather(memory, index, step);
    }

    static void scatter(Real a, Memory memory, long index, long step) {
        a.scatter(memory, index, step);
    }

    static Real broadcast(Memory memory, long index) {
        return Real.broadcast(memory, index);
    }

    @Plain
    static Real loadPack(Memory memory, long index) {
        return Real.load(memory, index);
    }

    @Plain
    static void storePack(Real a, Memory memory, long index) {
        a.store(memory, index);
    }

    static void copy(Memory from, long index, Memory to, long toIndex) {
        Real.write(to, toIndex, Real.read(from, index));
    }

    static void copyToLane(Memory from, long index, Memory to, long pack, int lane) {
        Real.write(to, pack + lane, Real.read(from, index));
    }

    static void copyFromLane(Memory from, long pack, int lane, Memory to, long index) {
        Real.write(to, index, Real.read(from, pack + lane));
    }

    static Real re(Real a) {
        return a;
    }

    static Real im(Real unused) {
        return Real.of(0);
    }

    static Real plus(Real a, Real b) {
        return a.plus(b);
    }

    static Real minus(Real a, Real b) {
        return a.minus(b);
    }

    static Real times(Real a, Real b) {
        return a.times(b);
    }

    static Real scaledBy(Real a, Real factor) {
        return a.times(factor);
    }

    static Real plusProduct(Real c, Real a, Real b) {
        return a.fma(b, c);
    }

    static Real minusProduct(Real c, Real a, Real b) {
        return a.negate().fma(b, c);
    }

    static Real dividedBy(Real a, Real b) {
        return a.dividedBy(b);
    }

    static Real reciprocal(Real a) {
        return Real.of(1).dividedBy(a);
    }

    static Real negate(Real a) {
        return a.negate();
    }

    static Real conjugate(Real a) {
        return a;
    }

    static Real magnitude(Real a) {
        return a.abs();
    }

    static Real blend(Real a, Real b, Mask mask) {
        return a.blend(b, mask);
    }

    static Mask isFinite(Real a) {
        return a.isFinite();
    }
}
