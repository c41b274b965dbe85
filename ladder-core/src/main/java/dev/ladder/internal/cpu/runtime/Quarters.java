package dev.ladder.internal.cpu.runtime;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** Reads a long run as four quarters side by side: one core draws more from main memory in four streams than in one. */
public final class Quarters {
    private Quarters() {}

    /** Copies four times {@code quarter} adjacent scalars, a multiple of the lanes, into packs from {@code at} on. */
    @Inline
    public static void pack(Memory from, long first, int quarter, Memory packs, int at) {
        long second = first + quarter;
        long third = second + quarter;
        long fourth = third + quarter;
        for (int i = 0; i < quarter; i += Value.lanes()) {
            Value.load(from, first + i).storePack(packs, at + i);
            Value.load(from, second + i).storePack(packs, at + quarter + i);
            Value.load(from, third + i).storePack(packs, at + 2 * quarter + i);
            Value.load(from, fourth + i).storePack(packs, at + 3 * quarter + i);
        }
    }
}
