package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/**
 * Room for the factors of some groups of systems. A group has three diagonals of blocks. With pivoting it has a fourth,
 * which exchanges fill, and then the scales of its rows.
 */
@SuppressWarnings("ArrayRecordComponent")
record Storage(Memory scalars, int[] exchanges, int diagonalLength, int groupLength, int exchangesLength) {
    static Storage allocate(Plan plan, boolean pivoted, int groups) {
        Packing packing = plan.packing();
        return of(
                packing,
                pivoted,
                plan.blocks(),
                Scratch.newMemory(packing.type(), groups * groupLength(packing, pivoted, plan.blocks())),
                new int[Math.toIntExact(groups * exchangesLength(packing, pivoted, plan.blocks()))]);
    }

    /** Returns room for one group. */
    static Storage in(Scratch scratch, Plan plan, boolean pivoted) {
        Packing packing = plan.packing();
        return of(
                packing,
                pivoted,
                plan.blocks(),
                scratch.scalars(Plan.FACTORS_SLOT, packing.type(), groupLength(packing, pivoted, plan.blocks())),
                scratch.ints(Plan.FACTORS_SLOT, Math.toIntExact(exchangesLength(packing, pivoted, plan.blocks()))));
    }

    /** Returns room for blocks that only pass through, because they live in the caller's memory. */
    static Storage passing(Scratch scratch, Plan plan) {
        Memory scalars = scratch.scalars(Plan.PASSING_SLOT, plan.packing().type(), passingLength(plan));
        return of(plan.packing(), false, plan.passingSlots(), scalars, new int[0]);
    }

    static long passingLength(Plan plan) {
        return groupLength(plan.packing(), false, plan.passingSlots());
    }

    private static Storage of(Packing packing, boolean pivoted, int slots, Memory scalars, int[] exchanges) {
        int diagonalLength = (int) diagonalLength(packing, slots);
        int groupLength = (int) groupLength(packing, pivoted, slots);
        return new Storage(
                scalars, exchanges, diagonalLength, groupLength, (int) exchangesLength(packing, pivoted, slots));
    }

    /** Returns where one of a group's diagonals starts. The scales count as a fifth. */
    int start(int group, int diagonal) {
        return group * groupLength + diagonal * diagonalLength;
    }

    private static long groupLength(Packing packing, boolean pivoted, int slots) {
        long diagonal = diagonalLength(packing, slots);
        return pivoted ? 4 * diagonal + BlockCursor.blockRowsLength(packing, slots, 1) : 3 * diagonal;
    }

    private static long exchangesLength(Packing packing, boolean pivoted, int slots) {
        return pivoted ? Pivots.length(packing, slots) : 0;
    }

    /** The extra pack keeps the diagonals of a large group in different cache sets. */
    private static long diagonalLength(Packing packing, int slots) {
        long length = slots * packing.blockLength();
        return length < 512 ? length : length + 11L * packing.lanes();
    }
}
