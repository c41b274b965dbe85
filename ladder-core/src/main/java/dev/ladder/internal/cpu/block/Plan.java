package dev.ladder.internal.cpu.block;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.cpu.runtime.Cpu;

/** How a batch is cut, by its shape alone: into groups that share vectors, and pieces of groups for the threads. */
record Plan(Packing packing, int blocks, int count) {
    /** Right-hand sides that are solved together. */
    static final int COLUMNS_AT_ONCE = 16;

    /** The slots of a thread's scratch space. */
    static final int FACTORS_SLOT = 0;

    static final int SIDES_SLOT = 1;
    static final int RESIDUALS_SLOT = 2;
    static final int PASSING_SLOT = 3;

    private static final long ENTRIES_PER_PIECE = 1 << 15;

    /** Each member's share of a window is a run of some pages, which the processor needs to fetch ahead. */
    private static final long WINDOW_BYTES = 1 << 15;

    static Plan of(Cpu cpu, ElementType<?> type, int blockSize, int blocks, int count) {
        return new Plan(Packing.choose(cpu, type, blockSize, count), blocks, count);
    }

    static Plan of(Cpu cpu, BlockSystem<?> system) {
        return of(cpu, system.type(), system.blockSize(), system.blocks(), system.count());
    }

    int groupsPerPiece() {
        return (int) Math.max(1, ENTRIES_PER_PIECE / (blocks * packing.blockLength()));
    }

    int pieces() {
        return Math.ceilDiv(count, groupsPerPiece() * packing.members());
    }

    int groups(int piece) {
        return Math.min(groupsPerPiece(), Math.ceilDiv(count - firstMember(piece, 0), packing.members()));
    }

    int firstMember(int piece, int group) {
        return (piece * groupsPerPiece() + group) * packing.members();
    }

    /** Returns how many block rows are copied at once: a power of two that stays in the second-level cache. */
    int window() {
        return Integer.highestOneBit(
                (int) Math.max(1, WINDOW_BYTES / packing.type().bytes() / packing.blockLength()));
    }

    /** Returns the slots for factors that only pass through: the current window and the one before. */
    int passingSlots() {
        return Math.min(2 * window(), blocks);
    }
}
