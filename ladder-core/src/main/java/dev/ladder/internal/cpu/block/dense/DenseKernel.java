package dev.ladder.internal.cpu.block.dense;

import dev.ladder.internal.cpu.runtime.Variants;

/** Dense linear algebra on the blocks that cursors point at. x and c have any number of columns. */
public interface DenseKernel {
    Variants<DenseKernel> PER_LANE = Variants.of(PerLaneKernel.class);
    Variants<DenseKernel> TILED = Variants.of(TiledKernel.class);

    /** There is a kernel per lane for each block size, and a tiled one for the common leading dimensions and for any. */
    static DenseKernel of(BlockPacking packing) {
        return packing.systemPerLane()
                ? PER_LANE.withParameter(packing.size(), packing.lanes(), packing.type(), true)
                : TILED.withParameter((int) packing.leadingDimension(1), packing.lanes(), packing.type(), true);
    }

    /**
     * Takes the diagonal entries of block row k into the extremes of the rows before it. One counts as zero unless the
     * rest of its row weighs less than a share of it. Returns a bit for each lane whose least is not zero.
     */
    long weigh(BlockRows rows, int k, double share, Extremes diagonal);

    /** Overwrites a block with the factors of a = L U. */
    void factor(BlockCursor a, BlockPivots pivots);

    /**
     * Overwrites a block, and the one below it if there is one, with the factors of P a = L U. The first of the largest
     * entries takes the pivot if it exceeds the threshold.
     */
    void factorWithExchanges(BlockCursor a, BlockPivots pivots);

    /** x = P x, where x has a block below it if the factored block had. */
    void exchange(BlockCursor x, BlockPivots pivots);

    /** x = L^-1 x */
    void solveLower(BlockCursor lu, BlockCursor x);

    /** x = U^-1 x */
    void solveUpper(BlockCursor lu, BlockCursor x);

    /** c = c - a b, where c and b have the same memory and leading dimension. */
    void subtractProduct(BlockCursor c, BlockCursor a, BlockCursor b);

    void clear(BlockCursor x);
}
