package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Transposition;
import dev.ladder.internal.memory.Memory;

/**
 * Transposes between evenly spaced members and packs. Each index is a fixed start plus a multiple of the loop's counter,
 * so the JIT compiler checks the bounds once for a whole run.
 */
final class Transposes {
    private Transposes() {}

    /** Copies a run that makes whole squares, into the packs or out of them. Sixteen lanes need {@link #finish}. */
    @Inline
    static void copy(boolean in, Members members, long offset, int length, Memory packs, int at) {
        int lanes = Real.lanes();
        int reals = length * Value.parts();
        long start = (members.origins[0] + offset) * Value.parts();
        long spacing = members.spacing * Value.parts();
        Memory memory = members.memories[0];
        for (int k = 0; k < lanes; k += Transposition.vectors()) {
            long first = start + k * spacing;
            int pack = at * Value.parts() + k * lanes;
            for (int i = 0; i < reals; i += lanes) {
                if (in) {
                    Transposition.intoScratch(memory, first, spacing, i, packs, pack + i * lanes, lanes, 2 * lanes);
                } else {
                    Transposition.outOfScratch(memory, first, spacing, i, packs, pack + i * lanes, lanes, 2 * lanes);
                }
            }
        }
    }

    /** Does the distance that {@link #copy} leaves, in its target. */
    @Inline
    static void finish(boolean in, Members members, long offset, int length, Memory packs, int at) {
        int lanes = Real.lanes();
        int reals = length * Value.parts();
        long start = (members.origins[0] + offset) * Value.parts();
        long spacing = members.spacing * Value.parts();
        for (int k = 0; k < lanes / 2; k++) {
            long first = start + k * spacing;
            int pack = at * Value.parts() + k * lanes;
            for (int i = 0; i < reals; i += lanes) {
                if (in) {
                    Transposition.finishPair(packs, pack, lanes / 2L * lanes, i * lanes);
                } else {
                    Transposition.finishPair(members.memories[0], first, lanes / 2 * spacing, i);
                }
            }
        }
    }
}
