package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.block.check.CheckKernel;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPivots;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockStorage;

/**
 * LU with threshold pivoting, after each row is scaled by a power of two to a largest entry near 1. Block column k has
 * entries in block rows k and k + 1 only, so pivots are sought there. If one comes from the row below, U gains a block
 * (k, k + 2), kept in {@code fill}.
 */
final class PivotedElimination extends BlockElimination {
    /** What each row was multiplied by, as right-hand sides must be before they are solved. */
    final BlockCursor scales;

    private final BlockCursor fill;
    private final CheckKernel checks;

    PivotedElimination(BlockPlan plan) {
        super(plan, Kept.ALL);
        this.fill = BlockCursor.squares(plan.packing(), -1);
        this.scales = BlockCursor.blockRows(plan.packing(), blocks, 1);
        this.checks = CheckKernel.of(plan.packing());
    }

    @Override
    public void select(BlockStorage storage, int group) {
        super.select(storage, group);
        fill.select(storage.scalars(), storage.start(group, 3));
        scales.select(storage.scalars(), storage.start(group, 4));
    }

    /** Factors as far as block row k allows, after the rows before it. */
    void factorRow(int k) {
        checks.findScales(this, k, scales);
        checks.scale(lower, scales, Math.max(k, 1), k + 1);
        checks.scale(diagonal, scales, k, k + 1);
        checks.scale(upper, scales, k, Math.min(k + 1, blocks - 1));
        if (k > 0) {
            factor(k - 1, diagonal.moveTo(k - 1).over(lower, k));
            updateAfter(k - 1);
        }
        if (k == blocks - 1) {
            factor(k, diagonal.moveTo(k));
        }
    }

    private void factor(int k, BlockCursor column) {
        pivots.moveTo(k).clear();
        dense.factorWithExchanges(column, pivots);
    }

    private void updateAfter(int k) {
        lower.moveTo(k + 1);
        applyMultipliers(upper.moveTo(k).over(diagonal, k + 1), upper.spare());
        if (hasFill(k)) {
            dense.clear(fill.moveTo(k));
            applyMultipliers(fill.over(upper, k + 1), upper.spare());
        }
    }

    /** Applies the current block column's exchanges and multipliers to two block rows. */
    private void applyMultipliers(BlockCursor x, BlockCursor below) {
        if (pivots.reach() != BlockPivots.NOWHERE) {
            dense.exchange(x, pivots);
        }
        dense.solveLower(diagonal, x);
        if (x.below >= 0) {
            below.at = x.below;
            below.columns = x.columns;
            dense.subtractProduct(below, lower, x);
        }
    }

    private boolean hasFill(int k) {
        return k < blocks - 2 && pivots.moveTo(k).reach() == BlockPivots.BLOCK_BELOW;
    }

    @Override
    void forward(int k, BlockCursor x) {
        if (k > 0) {
            diagonal.moveTo(k - 1);
            lower.moveTo(k);
            pivots.moveTo(k - 1);
            applyMultipliers(x.moveTo(k - 1).over(x, k), x.spare());
        }
        if (k == blocks - 1) {
            diagonal.moveTo(k);
            pivots.moveTo(k);
            applyMultipliers(x.moveTo(k), x.spare());
        }
    }

    @Override
    void backward(int k, BlockCursor x) {
        x.moveTo(k);
        if (hasFill(k)) {
            dense.subtractProduct(x, fill.moveTo(k), x.spare().moveTo(k + 2));
        }
        if (k < blocks - 1) {
            dense.subtractProduct(x, upper.moveTo(k), x.spare().moveTo(k + 1));
        }
        dense.solveUpper(diagonal.moveTo(k), x);
    }
}
