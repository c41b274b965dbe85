package dev.ladder.internal.cpu.block.dense;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.cpu.runtime.Cpu;

/**
 * How a batch is cut, by its shape alone: into groups that share vectors, and pieces of groups for the threads. Both
 * tiers have the same pieces.
 */
public record BlockPlan(BlockPacking packing, int blocks, int count, int membersPerPiece) {
    /** Right-hand sides that are solved together. */
    public static final int COLUMNS_AT_ONCE = 16;

    /** The slots of a thread's scratch space. */
    public static final int FACTORS_SLOT = 0;

    public static final int SIDES_SLOT = 1;
    public static final int RESIDUALS_SLOT = 2;
    public static final int PASSING_SLOT = 3;

    private static final long ENTRIES_PER_PIECE = 1 << 15;

    /** Each member's share of a window is a run of some pages, which the processor needs to fetch ahead. */
    private static final long WINDOW_BYTES = 1 << 15;

    public static BlockPlan of(Cpu cpu, ElementType<?> type, int blockSize, int blocks, int count) {
        BlockPacking packing = BlockPacking.choose(type, cpu.lanes(type), blockSize, count);
        int groups = (int) Math.max(1, ENTRIES_PER_PIECE / (blocks * packing.blockLength()));
        return new BlockPlan(packing, blocks, count, groups * packing.members());
    }

    public static BlockPlan of(Cpu cpu, BlockSystem<?> system) {
        return of(cpu, system.type(), system.blockSize(), system.blocks(), system.count());
    }

    /** Returns the plan of the plain tier, which takes one member at a time. */
    public BlockPlan plain() {
        return new BlockPlan(BlockPacking.choose(packing.type(), 1, packing.size(), 1), blocks, count, membersPerPiece);
    }

    public int pieces() {
        return Math.ceilDiv(count, membersPerPiece);
    }

    public int groups(int piece) {
        return Math.ceilDiv(Math.min(membersPerPiece, count - firstMember(piece, 0)), packing.members());
    }

    public int firstMember(int piece, int group) {
        return piece * membersPerPiece + group * packing.members();
    }

    /** Returns how many block rows are copied at once: a power of two that stays in the second-level cache. */
    public int window() {
        return Integer.highestOneBit(
                (int) Math.max(1, WINDOW_BYTES / packing.type().bytes() / packing.blockLength()));
    }

    /** Returns the slots for factors that only pass through: the current window and the one before. */
    public int passingSlots() {
        return Math.min(2 * window(), blocks);
    }
}
