package dev.ladder.internal.cpu.block.dense;

/** The three diagonals of blocks of a group. Slot k of each holds a block of block row k, so {@code lower} starts at 1. */
public class BlockRows {
    public final BlockCursor lower;
    public final BlockCursor diagonal;
    public final BlockCursor upper;
    public final int blocks;

    /** Which blocks stay in storage. The others pass through a few slots, which stay in cache. */
    public enum Kept {
        ALL,
        UPPER,
        NONE
    }

    public BlockRows(BlockPlan plan, Kept kept) {
        BlockPacking packing = plan.packing();
        int window = plan.window();
        this.lower = BlockCursor.squares(packing, kept == Kept.ALL ? -1 : window - 1);
        this.diagonal = BlockCursor.squares(packing, kept == Kept.ALL ? -1 : window - 1);
        this.upper = BlockCursor.squares(packing, kept == Kept.NONE ? 2 * window - 1 : -1);
        this.blocks = plan.blocks();
    }

    /** Turns to a group of a storage. */
    public void select(BlockStorage storage, int group) {
        lower.select(storage.scalars(), storage.start(group, 0));
        diagonal.select(storage.scalars(), storage.start(group, 1));
        upper.select(storage.scalars(), storage.start(group, 2));
    }

    /** Returns where the block left of diagonal block k lies, or that block itself in the first row. */
    public final int left(int k) {
        return k > 0 ? lower.position(k) : diagonal.position(k);
    }

    public final int right(int k) {
        return k < blocks - 1 ? upper.position(k) : diagonal.position(k);
    }
}
