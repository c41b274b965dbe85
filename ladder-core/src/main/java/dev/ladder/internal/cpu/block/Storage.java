package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/** Room for the factors of some groups of systems, each with {@code slots} block rows. */
@SuppressWarnings("ArrayRecordComponent")
record Storage(Memory scalars, int[] exchanges, int slots) {
    static Storage allocate(Packing packing, boolean pivoted, int slots, int groups) {
        return new Storage(
                Scratch.newMemory(packing.type(), groups * groupLength(packing, pivoted, slots)),
                new int[pivoted ? Math.toIntExact(groups * Pivots.length(packing, slots)) : 0],
                slots);
    }

    /** Returns room for one group. */
    static Storage in(Scratch scratch, Packing packing, boolean pivoted, int slots) {
        return new Storage(
                scratch.scalars(0, packing.type(), groupLength(packing, pivoted, slots)),
                scratch.ints(0, pivoted ? Math.toIntExact(Pivots.length(packing, slots)) : 0),
                slots);
    }

    /** Returns the scalars of a group. Exchanges fill a fourth diagonal of blocks. */
    static long groupLength(Packing packing, boolean pivoted, int slots) {
        return (pivoted ? 4 : 3) * diagonalLength(packing, slots);
    }

    /** The extra pack keeps the diagonals of a large group in different cache sets. */
    static long diagonalLength(Packing packing, int slots) {
        long length = slots * packing.blockLength();
        return length < 512 ? length : length + 11L * packing.lanes();
    }
}
