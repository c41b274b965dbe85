package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPivots;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockRows;
import dev.ladder.internal.cpu.block.dense.BlockStorage;
import dev.ladder.internal.cpu.block.dense.DenseKernel;

/** Gaussian elimination of a group of packed systems, one block row at a time. */
abstract sealed class BlockElimination extends BlockRows permits ThomasElimination, PivotedElimination {
    final BlockPivots pivots;
    final DenseKernel dense;

    BlockElimination(BlockPlan plan, Kept kept) {
        super(plan, kept);
        this.pivots = new BlockPivots(plan.packing());
        this.dense = DenseKernel.of(plan.packing());
    }

    @Override
    public void select(BlockStorage storage, int group) {
        super.select(storage, group);
        pivots.select(storage.exchanges(), group * storage.exchangesLength());
    }

    /** Takes the steps of forward substitution that the factors down to block row k allow. */
    abstract void forward(int k, BlockCursor x);

    /** Takes step k of back substitution. */
    abstract void backward(int k, BlockCursor x);

    /** Solves with factors that are all in storage. */
    final void solve(BlockCursor x) {
        for (int k = 0; k < blocks; k++) {
            forward(k, x);
        }
        substituteBack(x);
    }

    final void substituteBack(BlockCursor x) {
        for (int k = blocks - 1; k >= 0; k--) {
            backward(k, x);
        }
    }
}
