package dev.ladder.internal.cpu.runtime;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/**
 * Transposes between a run of adjacent scalars for each lane, {@code spacing} apart, and consecutive packs. Each index is
 * a fixed start plus a multiple of the loop's counter, so the JIT compiler checks the bounds once for a whole run.
 */
public final class Runs {
    private Runs() {}

    /** Returns how many scalars of a run make whole squares, in which each lane has one vector of reals. */
    @Inline
    public static int transposable(int length) {
        return Value.lanes() >= Transposition.LEAST_LANES ? length & -(Value.lanes() / Value.parts()) : 0;
    }

    /** Copies runs that make whole squares, into the packs or out of them. Sixteen lanes need {@link #finish}. */
    @Inline
    public static void copy(boolean in, Memory memory, long start, long spacing, int length, Memory packs, int at) {
        int lanes = Real.lanes();
        int reals = length * Value.parts();
        long gap = spacing * Value.parts();
        for (int k = 0; k < lanes; k += Transposition.vectors()) {
            long first = start * Value.parts() + k * gap;
            int pack = at * Value.parts() + k * lanes;
            for (int i = 0; i < reals; i += lanes) {
                if (in) {
                    Transposition.intoScratch(memory, first, gap, i, packs, pack + i * lanes, lanes, 2 * lanes);
                } else {
                    Transposition.outOfScratch(memory, first, gap, i, packs, pack + i * lanes, lanes, 2 * lanes);
                }
            }
        }
    }

    /** Does the distance that {@link #copy} leaves, if any, in its target. */
    @Inline
    public static void finish(boolean in, Memory memory, long start, long spacing, int length, Memory packs, int at) {
        int lanes = Real.lanes();
        int reals = length * Value.parts();
        long gap = spacing * Value.parts();
        for (int k = 0; k < lanes - Transposition.MOST_VECTORS; k++) {
            long first = start * Value.parts() + k * gap;
            int pack = at * Value.parts() + k * lanes;
            for (int i = 0; i < reals; i += lanes) {
                if (in) {
                    Transposition.finishPair(packs, pack, (long) Transposition.MOST_VECTORS * lanes, i * lanes);
                } else {
                    Transposition.finishPair(memory, first, Transposition.MOST_VECTORS * gap, i);
                }
            }
        }
    }
}
