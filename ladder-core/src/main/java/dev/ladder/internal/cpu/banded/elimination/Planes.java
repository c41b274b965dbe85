package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;

/** How the kernels read the planes of a {@link Band}, and tell of their lanes. */
final class Planes {
    private Planes() {}

    /** Loads the band's entries for the sides at {@code at}; see {@link Sides#shiftTo}. */
    static Value entry(Band band, int plane, int at, int shift) {
        Memory a = band.memory;
        if (!Real.isVector() && Value.parts() == 2) {
            int re = band.realPart(plane + (at >> shift));
            return Value.of(Real.load(a, re), Real.load(a, re + band.lanes()));
        }
        return shift == 0 ? Value.loadPack(a, plane + at) : Value.broadcast(a, plane + (at >> shift));
    }

    /** Loads what the step for the neighbouring row stored. In a band of one pack, that step was the last one, and kept it. */
    static Value recall(Value kept, Memory memory, int index, int width) {
        return width == Value.lanes() ? kept : Value.loadPack(memory, index);
    }

    /** Stores 1 / p. A pivot that cannot be inverted is stored as it is, to be found. */
    static void storePivot(Value pivot, Value inverse, Memory a, int at) {
        Real size = inverse.magnitude();
        pivot.blend(inverse, Real.of(0).lessThan(size).and(size.isFinite())).storePack(a, at);
    }

    @Inline
    static void clear(Memory memory, int from, int to) {
        for (int at = from; at < to; at += Value.lanes()) {
            Value.constant(0).storePack(memory, at);
        }
    }

    /** Adds the lanes that fail a test to a set, numbered from {@code first}. */
    static void addFailed(Mask passed, BitSet failed, int first) {
        if (!passed.all()) {
            for (long bits = passed.not().bits(); bits != 0; bits &= bits - 1) {
                failed.set(first + Long.numberOfTrailingZeros(bits));
            }
        }
    }

    /** Adds the sides that are not finite after a back substitution. Such an entry reaches row 0, as 0 times it is NaN. */
    @Inline
    static void addNotFinite(Sides sides, int from, int to, BitSet failed) {
        for (int k = from; k < to; k += Value.lanes()) {
            addFailed(Value.loadPack(sides.memory(), sides.start() + k).isFinite(), failed, k);
        }
    }
}
