package dev.ladder.internal.cpu.block.dense;

import dev.ladder.data.ElementType;

/**
 * How blocks lie in work space, as columns of packs. Either a pack holds one entry of {@code lanes} systems, or it
 * holds adjacent rows of one system, and columns are padded to whole packs. Both ways round alike.
 */
public record BlockPacking(ElementType<?> type, int size, int lanes, boolean systemPerLane) {
    private static final int LINE_BYTES = 64;

    /** Beyond this size, a block for each lane no longer fits the first-level cache with its neighbours. */
    private static final int LARGEST_PER_LANE = 15;

    /** Up to this size, scalar code beats lanes within one system. */
    private static final int LARGEST_SCALAR = 7;

    static BlockPacking choose(ElementType<?> type, int lanes, int size, int count) {
        if (lanes > 1 && size <= LARGEST_PER_LANE && 2L * count > lanes) {
            return new BlockPacking(type, size, lanes, true);
        }
        boolean tiled = size > (lanes > 1 ? LARGEST_SCALAR : LARGEST_PER_LANE);
        return new BlockPacking(type, size, tiled ? lanes : 1, !tiled);
    }

    /** Returns how many systems are worked on together. */
    public int members() {
        return systemPerLane ? lanes : 1;
    }

    /** Returns the scalars in a column of a block. */
    public int height() {
        return systemPerLane ? size * lanes : Math.ceilDiv(size, lanes) * lanes;
    }

    /** Returns the distance between columns that are {@code blocks} blocks high. It spreads them over cache sets. */
    public long leadingDimension(int blocks) {
        long scalars = (long) blocks * height();
        boolean crowded = scalars * type.bytes() % (8 * LINE_BYTES) == 0 && (blocks > 1 || !systemPerLane);
        return crowded ? scalars + Math.max(lanes, LINE_BYTES / type.bytes()) : scalars;
    }

    public long blockLength() {
        return size * leadingDimension(1);
    }

    /** Returns the members all of whose lanes are in a set. */
    public long membersOf(long laneSet) {
        long all = (1L << lanes) - 1;
        return systemPerLane ? laneSet & all : (laneSet & all) == all ? 1 : 0;
    }

    /** Returns the smallest normal number. */
    public double smallest() {
        return type.isSinglePrecision() ? Float.MIN_NORMAL : Double.MIN_NORMAL;
    }
}
