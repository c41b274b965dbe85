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

    /** Copies a run that makes whole squares, into the packs or out of them. Over four lanes need {@link #finish}. */
    @Inline
    static void copy(boolean in, Members members, long offset, int length, Memory packs, int at) {
        int lanes = Real.lanes();
        int reals = length * Value.parts();
        long start = (members.origins[0] + offset) * Value.parts();
        long spacing = members.spacing * Value.parts();
        Memory from = in ? members.memories[0] : packs;
        Memory to = in ? packs : members.memories[0];
        for (int k = 0; k < lanes; k += Transposition.LEAST_LANES) {
            long first = start + k * spacing;
            long second = first + spacing;
            long third = second + spacing;
            long fourth = third + spacing;
            int pack = at * Value.parts() + k * lanes;
            for (int i = 0; i < reals; i += lanes) {
                Real a = get(!in, from, pack, first, i);
                Real b = get(!in, from, pack + lanes, second, i);
                Real c = get(!in, from, pack + 2 * lanes, third, i);
                Real d = get(!in, from, pack + 3 * lanes, fourth, i);
                if (in) {
                    Transposition.storeFour(a, b, c, d, to, pack, lanes, 2L * lanes, i * lanes);
                } else {
                    Transposition.storeFour(a, b, c, d, to, first, spacing, 2 * spacing, i);
                }
            }
        }
    }

    /** Does the distances that {@link #copy} leaves, in its target. */
    @Inline
    static void finish(boolean in, Members members, long offset, int length, Memory packs, int at) {
        Memory to = in ? packs : members.memories[0];
        long start = (members.origins[0] + offset) * Value.parts();
        long spacing = members.spacing * Value.parts();
        trade(4, in, to, at * Value.parts(), start, spacing, length * Value.parts());
        if (Real.lanes() > 8) {
            trade(8, in, to, at * Value.parts(), start, spacing, length * Value.parts());
        }
    }

    @Inline
    private static void trade(int distance, boolean packed, Memory to, int at, long start, long spacing, int reals) {
        int lanes = Real.lanes();
        for (int k = 0; k < lanes; k = (k + distance + 1) & ~distance) {
            long first = start + k * spacing;
            long second = first + distance * spacing;
            int pack = at + k * lanes;
            for (int i = 0; i < reals; i += lanes) {
                Real a = get(packed, to, pack, first, i);
                Real b = get(packed, to, pack + distance * lanes, second, i);
                if (packed) {
                    Transposition.trade(a, b, distance, to, pack, (long) distance * lanes, i * lanes);
                } else {
                    Transposition.trade(a, b, distance, to, first, distance * spacing, i);
                }
            }
        }
    }

    /** Loads the vector of the square at real {@code i}, from the packs or from a member. */
    private static Real get(boolean packed, Memory memory, int pack, long member, int i) {
        return packed ? Real.load(memory, pack + i * Real.lanes()) : Real.load(memory, member + i);
    }
}
