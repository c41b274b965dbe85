package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.block.check.CheckKernel;
import dev.ladder.internal.cpu.block.check.Probes;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockRows;
import dev.ladder.internal.cpu.block.dense.BlockStorage;
import dev.ladder.internal.cpu.block.dense.DenseKernel;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/**
 * Checks solutions against the caller's matrices, row by row, with the rows scaled as they were for factoring.
 *
 * <p>A line passes if |b - A x| is a few eps times |A| |x| + |b| (Oettli and Prager, 1964). A matrix passes if it
 * solves {@link Probes}.
 */
final class BlockResiduals {
    /** The solutions, and the scaled right-hand sides that {@link #compute} turns into their residuals. */
    final BlockCursor x;

    final BlockCursor r;

    /** Holds |x| only during {@link #compute}. */
    final BlockCursor sizes;

    /** |A| |x| + |b|. */
    private final BlockCursor bounds;

    private final BlockPlan plan;
    private final DenseKernel dense;
    private final CheckKernel checks;
    private final BlockWindows windows;
    private final BlockRows rows;

    BlockResiduals(BlockPlan plan, BlockWindows windows, int columns, Scratch scratch) {
        BlockPacking packing = plan.packing();
        long length = BlockCursor.blockRowsLength(packing, plan.blocks(), columns);
        Memory memory = scratch.scalars(BlockPlan.RESIDUALS_SLOT, packing.type(), 4 * length);
        BlockCursor[] cursors = new BlockCursor[4];
        for (int i = 0; i < cursors.length; i++) {
            cursors[i] = BlockCursor.blockRows(packing, plan.blocks(), columns);
            cursors[i].select(memory, (int) (i * length));
        }
        this.x = cursors[0];
        this.r = cursors[1];
        this.sizes = cursors[2];
        this.bounds = cursors[3];
        this.plan = plan;
        this.dense = DenseKernel.of(packing);
        this.checks = CheckKernel.of(packing);
        this.windows = windows;
        this.rows = new BlockRows(plan, BlockRows.Kept.NONE);
        rows.select(BlockStorage.passing(scratch, plan), 0);
    }

    void compute(BlockCursor scales) {
        int blocks = plan.blocks();
        bounds.columns = r.columns;
        checks.takeSizes(sizes, x, -1, 0, blocks);
        checks.takeSizes(bounds, r, 1, 0, blocks);
        for (int from = 0; from < blocks; from += plan.window()) {
            int to = windows.end(from);
            windows.load(from, rows);
            subtract(rows.lower, -1, scales, Math.max(from, 1), to);
            subtract(rows.diagonal, 0, scales, from, to);
            subtract(rows.upper, 1, scales, from, Math.min(to, blocks - 1));
        }
    }

    /** Takes in some blocks of the diagonal that lies {@code offset} blocks right of the main one. */
    private void subtract(BlockCursor a, int offset, BlockCursor scales, int from, int to) {
        checks.scale(a, scales, from, to);
        for (int k = from; k < to; k++) {
            dense.subtractProduct(r.moveTo(k), a.moveTo(k), x.moveTo(k + offset));
        }
        checks.takeSizes(a, a, 1, from, to);
        for (int k = from; k < to; k++) {
            dense.subtractProduct(bounds.moveTo(k), a.moveTo(k), sizes.moveTo(k + offset));
        }
    }

    /** Returns the members whose line passes. The tolerance covers the residual's own rounding and underflow. */
    long accurate(int column) {
        BlockPacking packing = plan.packing();
        double tolerance = (6 + Math.sqrt(packing.size())) * packing.type().epsilon();
        return packing.membersOf(checks.within(
                r,
                column,
                bounds.position(0) - r.position(0),
                plan.blocks(),
                1 / tolerance,
                -1,
                4 * packing.smallest()));
    }

    /** Returns the members that solve the probe in a column, even if their entries are rounded once more. */
    long solved(int column) {
        BlockPacking packing = plan.packing();
        int toBounds = bounds.position(0) - r.position(0);
        double rounding = packing.type().epsilon() / 2;
        return packing.membersOf(checks.within(r, column, toBounds, plan.blocks(), 1, rounding, Probes.limit(plan)));
    }
}
