package dev.ladder.internal.cpu.block.dense;

import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/**
 * Room for the factors of some groups of systems. A group has three diagonals of blocks. With pivoting it has a fourth,
 * which exchanges fill, and then the scales of its rows.
 */
@SuppressWarnings("ArrayRecordComponent")
public record BlockStorage(Memory scalars, int[] exchanges, int diagonalLength, int groupLength, int exchangesLength) {
    public static BlockStorage allocate(BlockPlan plan, boolean pivoted, int groups, Recycler memory) {
        BlockPacking packing = plan.packing();
        return of(
                packing,
                pivoted,
                plan.blocks(),
                memory.scalars(packing.type(), groups * groupLength(packing, pivoted, plan.blocks())),
                memory.ints(Math.toIntExact(groups * exchangesLength(packing, pivoted, plan.blocks()))));
    }

    /** Returns room for one group. */
    public static BlockStorage in(Scratch scratch, BlockPlan plan, boolean pivoted) {
        BlockPacking packing = plan.packing();
        return of(
                packing,
                pivoted,
                plan.blocks(),
                scratch.scalars(BlockPlan.FACTORS_SLOT, packing.type(), groupLength(packing, pivoted, plan.blocks())),
                scratch.ints(
                        BlockPlan.FACTORS_SLOT, Math.toIntExact(exchangesLength(packing, pivoted, plan.blocks()))));
    }

    /** Returns room for one group that keeps only its upper blocks, which come last. */
    public static BlockStorage upper(Scratch scratch, BlockPlan plan) {
        BlockPacking packing = plan.packing();
        int slots = Math.min(plan.window(), plan.blocks());
        long length = 2 * diagonalLength(packing, slots) + diagonalLength(packing, plan.blocks());
        return of(packing, false, slots, scratch.scalars(BlockPlan.FACTORS_SLOT, packing.type(), length), new int[0]);
    }

    /** Returns room for blocks that only pass through, because they live in the caller's memory. */
    public static BlockStorage passing(Scratch scratch, BlockPlan plan) {
        Memory scalars = scratch.scalars(BlockPlan.PASSING_SLOT, plan.packing().type(), passingLength(plan));
        return of(plan.packing(), false, plan.passingSlots(), scalars, new int[0]);
    }

    public static long passingLength(BlockPlan plan) {
        return groupLength(plan.packing(), false, plan.passingSlots());
    }

    private static BlockStorage of(BlockPacking packing, boolean pivoted, int slots, Memory scalars, int[] exchanges) {
        int diagonalLength = (int) diagonalLength(packing, slots);
        int groupLength = (int) groupLength(packing, pivoted, slots);
        return new BlockStorage(
                scalars, exchanges, diagonalLength, groupLength, (int) exchangesLength(packing, pivoted, slots));
    }

    /** Returns where one of a group's diagonals starts. The scales count as a fifth. */
    public int start(int group, int diagonal) {
        return group * groupLength + diagonal * diagonalLength;
    }

    private static long groupLength(BlockPacking packing, boolean pivoted, int slots) {
        long diagonal = diagonalLength(packing, slots);
        return pivoted ? 4 * diagonal + BlockCursor.blockRowsLength(packing, slots, 1) : 3 * diagonal;
    }

    private static long exchangesLength(BlockPacking packing, boolean pivoted, int slots) {
        return pivoted ? BlockPivots.length(packing, slots) : 0;
    }

    /** The extra pack keeps the diagonals of a large group in different cache sets. */
    private static long diagonalLength(BlockPacking packing, int slots) {
        long length = slots * packing.blockLength();
        return length < 512 ? length : length + 11L * packing.lanes();
    }
}
