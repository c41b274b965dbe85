package dev.ladder.internal.cpu.block.dense;

import dev.ladder.internal.memory.Memory;
import org.jspecify.annotations.Nullable;

/** A cursor over a sequence of packed blocks in work space, once it has {@linkplain #select some}. Positions count scalars. */
public final class BlockCursor {
    private static final Memory NOWHERE = Memory.of(new double[0]);

    public Memory memory = NOWHERE;

    /** The rows of a block, and the scalars that they take in a column. */
    public final int size;

    public final int height;
    public final boolean systemPerLane;
    public final int ld;
    public final int blockStep;
    public int columns;

    /** The current block. */
    public int at;

    /** The block that stands under the current one while rows are exchanged, or -1. */
    public int below = -1;

    private final BlockPacking packing;
    private final int slotMask;
    private @Nullable BlockCursor spare;

    /** Block 0. */
    private int origin;

    /** Block k lies at {@code origin + (k & slotMask) * blockStep}. */
    private BlockCursor(BlockPacking packing, int ld, int blockStep, int slotMask) {
        this.packing = packing;
        this.size = packing.size();
        this.height = packing.height();
        this.systemPerLane = packing.systemPerLane();
        this.columns = size;
        this.ld = ld;
        this.blockStep = blockStep;
        this.slotMask = slotMask;
    }

    /** Returns square blocks, one after another. They reuse slots in turn unless {@code slotMask} is -1. */
    public static BlockCursor squares(BlockPacking packing, int slotMask) {
        return new BlockCursor(packing, (int) packing.leadingDimension(1), (int) packing.blockLength(), slotMask);
    }

    /**
     * Returns the block rows of a matrix that is {@code blocks} blocks high. With a system per lane its columns are
     * whole, to be transposed in long runs. Otherwise each block row has the leading dimension of a square block.
     */
    public static BlockCursor blockRows(BlockPacking packing, int blocks, int columns) {
        int ld = (int) packing.leadingDimension(packing.systemPerLane() ? blocks : 1);
        BlockCursor cursor =
                new BlockCursor(packing, ld, packing.systemPerLane() ? packing.height() : columns * ld, -1);
        cursor.columns = columns;
        return cursor;
    }

    /** Returns the scalars that {@link #blockRows} take. */
    public static long blockRowsLength(BlockPacking packing, int blocks, int columns) {
        return columns
                * (packing.systemPerLane() ? packing.leadingDimension(blocks) : blocks * packing.leadingDimension(1));
    }

    /** Turns to blocks that start elsewhere. */
    public void select(Memory newMemory, int newOrigin) {
        memory = newMemory;
        origin = newOrigin;
        if (spare != null) {
            spare.select(newMemory, newOrigin);
        }
    }

    public int position(int block) {
        return origin + (block & slotMask) * blockStep;
    }

    /** Returns the scalars from the start of a block to the end of so many, with any gaps between their columns. */
    public int span(int blocks) {
        return (blocks - 1) * blockStep + (columns - 1) * ld + height;
    }

    public BlockCursor moveTo(int block) {
        at = position(block);
        below = -1;
        return this;
    }

    /** Stacks the current block on one of {@code other}, which has the same memory and leading dimension. */
    public BlockCursor over(BlockCursor other, int block) {
        below = other.position(block);
        return this;
    }

    /** Returns another cursor over the same blocks, which is the same one each time. */
    public BlockCursor spare() {
        if (spare == null) {
            spare = new BlockCursor(packing, ld, blockStep, slotMask);
            spare.select(memory, origin);
        }
        return spare;
    }
}
