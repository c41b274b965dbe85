package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/**
 * Fills vectors with evenly spaced scalars. A broadcast is only a load and a blend is cheap, so this is as fast as
 * transposing by shuffles, and suits every width and stride.
 */
public final class Lanes {
    /** With more reals to a pack, {@link #copyOut} on native memory is too long for the first-tier compiler. */
    private static final int MOST_GATHERED = 8;

    private Lanes() {}

    /** Loads the scalar at {@code start + k * stride + step} into lane k. Only {@code step} should vary in a loop. */
    public static Value gather(Memory memory, long start, long stride, long step) {
        return gatherParts(memory, start * Value.parts(), 1, stride * Value.parts(), step * Value.parts());
    }

    /** Copies one lane of {@code count} packs, from {@code pack} on, to scalars {@code increment} apart. */
    @Inline
    public static void copyOut(Memory packs, int pack, int lane, int count, Memory to, long at, long increment) {
        int reals = Value.lanes() * Value.parts();
        int first = pack * reals + lane;
        int whole = 0;
        if (Value.lanes() * Value.parts() <= MOST_GATHERED && increment == 1) {
            whole = count & -Value.lanes();
            for (int i = 0; i < whole; i += Value.lanes()) {
                int step = i * reals;
                gatherParts(packs, first, Value.lanes(), reals, step).store(to, at + i);
            }
        }
        for (int i = whole; i < count; i++) {
            int index = (pack + i) * Value.lanes();
            Value.copyFromLane(packs, index, lane, to, at + i * increment);
        }
    }

    private static Value gatherParts(Memory memory, long start, int toImaginary, long stride, long step) {
        Real re = reals(memory, start, stride, step);
        Real im = re;
        if (Value.parts() == 2) {
            im = reals(memory, start + toImaginary, stride, step);
        }
        return Value.of(re, im);
    }

    /** The same for reals. */
    public static Real reals(Memory memory, long start, long stride, long step) {
        Real all = one(memory, start, step);
        if (Real.lanes() > 1) {
            all = all.blend(one(memory, start + stride, step), Real.lanesWithBit(1));
        }
        if (Real.lanes() > 2) {
            all = all.blend(two(memory, start + 2 * stride, stride, step), Real.lanesWithBit(2));
        }
        if (Real.lanes() > 4) {
            all = all.blend(four(memory, start + 4 * stride, stride, step), Real.lanesWithBit(4));
        }
        if (Real.lanes() > 8) {
            all = all.blend(eight(memory, start + 8 * stride, stride, step), Real.lanesWithBit(8));
        }
        return all;
    }

    private static Real eight(Memory memory, long start, long stride, long step) {
        Real low = four(memory, start, stride, step);
        return low.blend(four(memory, start + 4 * stride, stride, step), Real.lanesWithBit(4));
    }

    private static Real four(Memory memory, long start, long stride, long step) {
        Real low = two(memory, start, stride, step);
        return low.blend(two(memory, start + 2 * stride, stride, step), Real.lanesWithBit(2));
    }

    private static Real two(Memory memory, long start, long stride, long step) {
        return one(memory, start, step).blend(one(memory, start + stride, step), Real.lanesWithBit(1));
    }

    /** With the varying term added last, the compiler takes the bounds check out of the loop. */
    private static Real one(Memory memory, long start, long step) {
        return Real.broadcast(memory, start + step);
    }
}
