package dev.ladder.internal.cpu.block.check;

import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.block.dense.BlockRows;
import dev.ladder.internal.cpu.block.dense.DenseKernel;
import dev.ladder.internal.cpu.block.dense.Extremes;

/**
 * The certificate that lets a pivoted call do without exchanges and checks: in every row, the diagonal entry outweighs
 * the others by a margin. Then the matrix is regular, its pivots keep that share of the diagonal, and no row grows
 * beyond twice its size (Higham, Accuracy and Stability of Numerical Algorithms, 9.5 and 13.3).
 */
public final class BlockDominance {
    private final BlockPacking packing;
    private final DenseKernel dense;
    private final Extremes diagonal;

    /** What the rest of a row may weigh. The margin is far above the rounding of its sum. */
    private final double share;

    public BlockDominance(BlockPacking packing) {
        this.packing = packing;
        this.dense = DenseKernel.of(packing);
        this.diagonal = new Extremes(packing);
        this.share = 1 - (1024 + 4.0 * packing.size()) * packing.type().epsilon();
    }

    /** Takes in block row k, after those before it. Returns whether any member is still dominant. */
    public boolean admits(BlockRows rows, int k) {
        return packing.membersOf(dense.weigh(rows, k, share, diagonal)) != 0;
    }

    /**
     * Returns by how much a member can magnify an underflow, or infinity if it is not certified. A multiplier carries
     * its error from a large row to a small one, and a pivot under 1 magnifies that of a product.
     */
    public double gain(int member) {
        double gain = Math.max(1, diagonal.greatest(member)) / diagonal.least(member);
        return gain * gain * packing.smallest() < 1 ? gain : Double.POSITIVE_INFINITY;
    }
}
