package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.block.check.CheckKernel;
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
 * solves random probes p: were it singular, with y A = 0, then y (p - A z) = y p for every z, and no residual would be
 * small unless p happened to be orthogonal to y.
 */
final class BlockResiduals {
    /** The solutions, and the scaled right-hand sides that {@link #compute} turns into their residuals. */
    final BlockCursor x;

    final BlockCursor r;

    /** |x|, and |A| |x| + |b|. */
    private final BlockCursor sizes;

    private final BlockCursor bounds;

    private final BlockPlan plan;
    private final DenseKernel dense;
    private final CheckKernel checks;
    private final BlockWindows matrices;
    private final BlockRows rows;

    BlockResiduals(BlockPlan plan, BlockWindows matrices, int columns, Scratch scratch) {
        BlockPacking packing = plan.packing();
        long length = BlockCursor.blockRowsLength(packing, plan.blocks(), columns);
        Memory memory = scratch.scalars(BlockPlan.RESIDUALS_SLOT, packing.type(), 4 * length);
        BlockCursor[] cursors = new BlockCursor[4];
        for (int i = 0; i < cursors.length; i++) {
            cursors[i] = BlockCursor.blockRows(packing, memory, plan.blocks(), columns);
            cursors[i].select(memory, (int) (i * length));
        }
        this.x = cursors[0];
        this.r = cursors[1];
        this.sizes = cursors[2];
        this.bounds = cursors[3];
        this.plan = plan;
        this.dense = DenseKernel.of(packing);
        this.checks = CheckKernel.of(packing);
        this.matrices = matrices;
        this.rows = new BlockRows(plan, BlockStorage.passing(scratch, plan), BlockRows.Kept.NONE);
    }

    /** Single precision leaves room only for a loose test, which a singular matrix must pass thrice. */
    static int probes(BlockPacking packing) {
        return packing.type().isSinglePrecision() ? 3 : 1;
    }

    void compute(BlockCursor scales) {
        int blocks = plan.blocks();
        bounds.columns = r.columns;
        checks.takeSizes(sizes, x, -1, 0, blocks);
        checks.takeSizes(bounds, r, 1, 0, blocks);
        for (int from = 0; from < blocks; from += plan.window()) {
            int to = matrices.end(from);
            matrices.load(from, rows);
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
        return packing.membersOf(
                checks.within(r, bounds, column, plan.blocks(), 1 / tolerance, -1, 4 * packing.smallest()));
    }

    /**
     * Returns the members that solve the probe in a column, even if their entries are rounded once more. The limit is
     * about the chance that a singular one does. It falls with the order n, as y p may be only |y|_1 / sqrt(n).
     */
    long solved(int column) {
        BlockPacking packing = plan.packing();
        double order = (double) plan.blocks() * packing.size();
        double limit = (packing.type().isSinglePrecision() ? 0x1p-7 : 0x1p-22) / Math.max(1, Math.sqrt(order) / 16);
        return packing.membersOf(checks.within(
                r, bounds, column, plan.blocks(), 1, packing.type().epsilon() / 2, limit));
    }
}
