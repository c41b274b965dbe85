package dev.ladder.internal.cpu.block;

import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.block.check.BlockDominance;
import dev.ladder.internal.cpu.block.check.BlockUnderflow;
import dev.ladder.internal.cpu.block.check.CheckKernel;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockRows.Kept;
import dev.ladder.internal.cpu.block.dense.BlockStorage;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way with a group. A pivoted call solves the members that {@link BlockDominance} certifies without exchanges,
 * and the others by a {@link CheckedSolver}. The referee gets the lines that neither has written. An unpivoted call
 * fills its failed lines with NaN. What becomes of a line never depends on its neighbours.
 */
final class BlockGroupSolver<T> {
    private final BlockPlan plan;
    private final BlockWindows matrices;
    private final ThomasElimination elimination;
    private final BlockCursor x;
    private final int columnsAtOnce;
    private final CheckKernel checks;
    private final BlockUnderflow underflow;
    private final BlockCodes codes;
    private final Scratch scratch;

    /** Both are null in an unpivoted call. */
    private final @Nullable Rulings<T> rulings;

    private final @Nullable BlockDominance dominance;
    private @Nullable CheckedSolver checked;

    /** What the threads of a call share. {@code columns} is how many right-hand sides come at once. */
    record Call(BlockPlan plan, BlockSystem<?> source, Kept kept, int columns, BlockCodes codes) {}

    BlockGroupSolver(Call call, @Nullable Rulings<T> rulings, BlockStorage storage, Scratch scratch) {
        BlockPacking packing = call.plan().packing();
        this.plan = call.plan();
        this.matrices = new BlockWindows(plan, call.source());
        this.dominance = rulings == null ? null : new BlockDominance(packing);
        this.elimination = new ThomasElimination(plan, storage, call.kept(), dominance);
        this.columnsAtOnce = call.columns();
        long length = BlockCursor.blockRowsLength(packing, plan.blocks(), columnsAtOnce);
        Memory memory = scratch.scalars(BlockPlan.SIDES_SLOT, packing.type(), length);
        this.x = BlockCursor.blockRows(packing, memory, plan.blocks(), columnsAtOnce);
        this.checks = CheckKernel.of(packing);
        this.underflow = new BlockUnderflow(plan);
        this.codes = call.codes();
        this.scratch = scratch;
        this.rulings = rulings;
    }

    /** Solves for all columns, the first of them while the factors are in cache. Nothing is kept of the group. */
    void factorAndSolve(BlockGroup group, BlockSides<T> sides) {
        int chunks = sides.source.chunks();
        sides.moveTo(group.first, 0, 0);
        sides.load(x);
        factorInOrder(group, x);
        for (int chunk = 0; chunk < chunks && inOrderLines(group) != 0; chunk++) {
            sides.moveTo(group.first, chunk, inOrderLines(group));
            if (chunk == 0) {
                elimination.substituteBack(x);
                deliver(group, sides);
            } else {
                solveInOrder(group, sides);
            }
        }
        if (rulings == null) {
            return;
        }
        for (int chunk = 0; chunk < chunks && group.doubted() != 0; chunk++) {
            sides.moveTo(group.first, chunk, group.doubted());
            if (chunk == 0) {
                checked(group).factor(group, sides, rulings, codes);
                checked(group).deliver(group, sides);
            } else {
                checked(group).solve(group, sides);
            }
            refer(group, sides, rulings);
        }
        rulings.forget();
    }

    void factor(BlockGroup group) {
        factorInOrder(group, null);
        if (rulings != null && group.doubted() != 0) {
            if (group.inOrder != 0) {
                group.pivotedStorage = BlockStorage.allocate(plan, true, 1);
                group.pivotedIndex = 0;
            }
            checked(group).factor(group, null, rulings, codes);
        }
    }

    /** Solves for a chunk of the columns of x's members from {@code first} on, after {@link #factor}. */
    void solve(BlockGroup group, BlockSides<T> sides, int first, int chunk) {
        if (inOrderLines(group) != 0) {
            sides.moveTo(first, chunk, inOrderLines(group));
            elimination.select(group.storage, group.index);
            solveInOrder(group, sides);
        }
        if (rulings != null && group.doubted() != 0) {
            sides.moveTo(first, chunk, group.doubted());
            checked(group).solve(group, sides);
            refer(group, sides, rulings);
        }
    }

    /** Overwrites the caller's blocks with their factors. */
    void factorInPlace(BlockGroup group) {
        moveTo(group);
        matrices.factorInPlace(elimination);
        reportPivots(group);
    }

    /** Solves for a chunk of the columns, where the caller's blocks hold factors. */
    void solveFactored(BlockGroup group, BlockSides<T> sides, int chunk) {
        moveTo(group);
        group.inOrder = group.present;
        sides.moveTo(group.first, chunk, group.present);
        sides.load(x);
        matrices.solveFactored(elimination, x);
        deliver(group, sides);
    }

    private void moveTo(BlockGroup group) {
        matrices.moveTo(group.first);
        elimination.select(group.storage, group.index);
    }

    private void factorInOrder(BlockGroup group, @Nullable BlockCursor forwarded) {
        moveTo(group);
        matrices.factor(elimination, forwarded);
        if (dominance == null) {
            reportPivots(group);
            return;
        }
        group.inOrder = 0;
        for (int member = 0; member < group.gains.length; member++) {
            group.gains[member] = dominance.gain(member);
            group.inOrder |= Double.isFinite(group.gains[member]) ? group.present & (1L << member) : 0;
        }
    }

    private void reportPivots(BlockGroup group) {
        group.inOrder = 0;
        for (int member = 0; member < Long.bitCount(group.present); member++) {
            int code = elimination.pivots.codes[member];
            codes.report(group.first + member, code);
            group.inOrder |= code == Codes.OK ? 1L << member : 0;
        }
    }

    /** Returns the members whose lines {@link #deliver} settles. */
    private long inOrderLines(BlockGroup group) {
        return rulings == null ? group.present : group.inOrder;
    }

    private void solveInOrder(BlockGroup group, BlockSides<T> sides) {
        sides.load(x);
        elimination.solve(x);
        deliver(group, sides);
    }

    private void deliver(BlockGroup group, BlockSides<T> sides) {
        if (rulings != null) {
            for (int j = 0; j < sides.columns; j++) {
                sides.store(x, j, underflow.spares(x, j, group.inOrder, group.gains));
            }
            refer(group, sides, rulings);
            return;
        }
        // Back substitution skips no zeros, so it carries what is not finite into the first block row.
        for (int j = 0; j < sides.columns; j++) {
            sides.store(x, j, group.inOrder & plan.packing().membersOf(checks.finite(x, j, 1)));
        }
        if (sides.unfinished() != 0) {
            spoil(group, sides);
        }
    }

    private void spoil(BlockGroup group, BlockSides<T> sides) {
        for (long rest = sides.unfinished(); rest != 0; rest &= rest - 1) {
            codes.report(group.first + Long.numberOfTrailingZeros(rest), Codes.NOT_FINITE);
        }
        checks.spoil(x, plan.blocks());
        for (int j = 0; j < sides.columns; j++) {
            sides.store(x, j, group.present);
        }
    }

    /** Hands the pending lines to the referee. They still hold their right-hand sides. */
    private void refer(BlockGroup group, BlockSides<T> sides, Rulings<T> referee) {
        for (int j = 0; j < sides.columns; j++) {
            for (long rest = sides.pending[j]; rest != 0; rest &= rest - 1) {
                int lane = Long.numberOfTrailingZeros(rest);
                int matrix = group.first + lane;
                codes.report(
                        matrix,
                        referee.on(matrix).solve(sides.source.x(), sides.firstMember + lane, sides.firstColumn + j));
            }
        }
    }

    /** Takes its work space only once a member is doubted. */
    private CheckedSolver checked(BlockGroup group) {
        if (checked == null) {
            checked = new CheckedSolver(plan, matrices, group.storage, columnsAtOnce, scratch);
        }
        return checked;
    }
}
