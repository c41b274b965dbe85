package dev.ladder.internal.cpu.block;

import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.cpu.block.BlockCall.Job;
import dev.ladder.internal.cpu.block.check.BlockCertificate;
import dev.ladder.internal.cpu.block.check.BlockUnderflow;
import dev.ladder.internal.cpu.block.check.BlockUnderflow.Exposure;
import dev.ladder.internal.cpu.block.check.CheckKernel;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockRows.Kept;
import dev.ladder.internal.cpu.block.dense.BlockStorage;
import dev.ladder.internal.cpu.runtime.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way with a group, on one tier. A pivoted call solves the members that have a {@link BlockCertificate}
 * without exchanges, and the others by a {@link CheckedSolver}. The referee gets the lines that neither has written. An
 * unpivoted call fills its failed lines with NaN. What becomes of a line never depends on its neighbours.
 */
final class BlockGroupSolver<T> {
    final BlockPlan plan;

    /** The farthest of the {@link BlockTiers}' ways that a group has gone. */
    int way;

    private final BlockCall<T> call;
    private final BlockWindows windows;
    private final BlockSides<T> sides;
    private final ThomasElimination elimination;
    private final BlockCursor x;
    private final CheckKernel checks;
    private final BlockUnderflow underflow;
    private final Scratch scratch;

    /** Null unless the call is pivoted and factors. */
    private final @Nullable BlockCertificate certificate;

    /** Each takes its work space when it is first needed. */
    private @Nullable BlockGroup passing;

    private @Nullable CheckedSolver checked;

    BlockGroupSolver(BlockCall<T> call, BlockPlan plan, Scratch scratch) {
        BlockPacking packing = plan.packing();
        this.call = call;
        this.plan = plan;
        this.windows = new BlockWindows(plan, call.system);
        this.sides = new BlockSides<>(plan, call.sides);
        this.certificate = call.rulings == null || call.job == Job.SOLVE ? null : new BlockCertificate(plan);
        this.elimination = new ThomasElimination(plan, call.kept());
        int columns = call.sides.columnsAtOnce() + (certificate == null ? 0 : BlockCertificate.spareColumns(packing));
        long length = BlockCursor.blockRowsLength(packing, plan.blocks(), columns);
        this.x = BlockCursor.blockRows(packing, plan.blocks(), columns);
        x.select(scratch.scalars(BlockPlan.SIDES_SLOT, packing.type(), length), 0);
        this.checks = CheckKernel.of(packing);
        this.underflow = new BlockUnderflow(plan);
        this.scratch = scratch;
    }

    /** Solves a piece for all columns, the first of them while the factors are in cache. Nothing is kept of it. */
    void factorAndSolve(int piece) {
        for (int index = 0; index < plan.groups(piece); index++) {
            factorAndSolve(passing(piece, index));
        }
    }

    private void factorAndSolve(BlockGroup group) {
        int chunks = call.sides.chunks();
        factorInOrder(group);
        for (int chunk = 0; chunk < chunks && inOrderLines(group) != 0; chunk++) {
            sides.moveTo(group.first, chunk, inOrderLines(group));
            if (chunk > 0) {
                sides.load(x);
                elimination.solve(x);
            }
            deliver(group);
        }
        Rulings<T> rulings = call.rulings;
        if (rulings == null) {
            return;
        }
        for (int chunk = 0; chunk < chunks && group.doubted() != 0; chunk++) {
            sides.moveTo(group.first, chunk, group.doubted());
            if (chunk == 0) {
                if (group.pivotedStorage.exchangesLength() == 0) {
                    // The factors without exchanges have served, so these may overwrite them.
                    group.pivotedStorage = BlockStorage.in(scratch, plan, true);
                }
                checked().factor(group, rulings);
                checked().deliver(group);
            } else {
                checked().solve(group);
            }
            refer(group, rulings);
        }
        rulings.forget(group.first, Long.bitCount(group.present));
    }

    void factor(BlockGroup group, Recycler memory) {
        factorInOrder(group);
        if (call.rulings != null && group.doubted() != 0) {
            group.makeRoomForExchanges(plan, memory);
            checked().factor(group, call.rulings);
        }
    }

    /** Solves for a chunk of the columns of x's members from {@code first} on, after {@link #factor}. */
    void solve(BlockGroup group, int first, int chunk) {
        if (inOrderLines(group) != 0) {
            sides.moveTo(first, chunk, inOrderLines(group));
            elimination.select(group.storage, group.index);
            sides.load(x);
            elimination.solve(x);
            deliver(group);
        }
        if (call.rulings != null && group.doubted() != 0) {
            sides.moveTo(first, chunk, group.doubted());
            checked().solve(group);
            refer(group, call.rulings);
        }
    }

    /** Overwrites the caller's blocks with their factors. */
    void factorInPlace(int piece) {
        for (int index = 0; index < plan.groups(piece); index++) {
            BlockGroup group = passing(piece, index);
            moveTo(group);
            windows.factorInPlace(elimination);
            reportPivots(group);
        }
    }

    /** Solves for a chunk of the columns, where the caller's blocks hold factors. */
    void solveInPlace(int piece, int chunk) {
        for (int index = 0; index < plan.groups(piece); index++) {
            BlockGroup group = passing(piece, index);
            moveTo(group);
            group.inOrder = group.present;
            sides.moveTo(group.first, chunk, group.present);
            sides.load(x);
            windows.solveFactored(elimination, x);
            deliver(group);
        }
    }

    /** Returns a group whose factors are not kept. */
    private BlockGroup passing(int piece, int index) {
        if (passing == null) {
            BlockStorage storage = call.kept() == Kept.NONE
                    ? BlockStorage.passing(scratch, plan)
                    : call.kept() == Kept.UPPER
                            ? BlockStorage.upper(scratch, plan)
                            : BlockStorage.in(scratch, plan, false);
            passing = new BlockGroup(plan, storage, 0);
        }
        return passing.moveTo(plan, piece, index);
    }

    private void moveTo(BlockGroup group) {
        windows.moveTo(group.first);
        elimination.select(group.storage, group.index);
    }

    /** Also solves for the first chunk of the columns, if there are any. */
    private void factorInOrder(BlockGroup group) {
        moveTo(group);
        sides.moveTo(group.first, 0, 0);
        if (certificate == null) {
            sides.load(x);
            windows.factorAndSolve(elimination, null, x);
            reportPivots(group);
            return;
        }
        boolean finished;
        do {
            sides.load(x);
            certificate.start(group.present);
            finished = windows.factorAndSolve(elimination, certificate, x);
        } while (certificate.isLate());
        group.inOrder = finished ? certificate.conclude(x, group.gains) : 0;
        way = Math.max(way, certificate.seeksDefinite() ? BlockTiers.DEFINITE : BlockTiers.DOMINANT);
    }

    private void reportPivots(BlockGroup group) {
        group.inOrder = 0;
        for (int member = 0; member < Long.bitCount(group.present); member++) {
            int code = elimination.pivots.codes[member];
            call.report(group.first + member, code);
            group.inOrder |= code == Codes.OK ? 1L << member : 0;
        }
    }

    /** Returns the members whose lines {@link #deliver} settles. */
    private long inOrderLines(BlockGroup group) {
        return call.rulings == null ? group.present : group.inOrder;
    }

    private void deliver(BlockGroup group) {
        if (call.rulings != null) {
            storeSpared(group, Exposure.ALL);
            if (sides.unfinished() != 0) {
                solveLifted();
                storeSpared(group, Exposure.FACTORS);
                refer(group, call.rulings);
            }
            return;
        }
        // Back substitution skips no zeros, so it carries what is not finite into the first block row.
        for (int j = 0; j < sides.columns; j++) {
            sides.store(x, j, group.inOrder & plan.packing().membersOf(checks.finite(x, j, 1)));
        }
        if (sides.unfinished() != 0) {
            spoil(group);
        }
    }

    private void storeSpared(BlockGroup group, Exposure exposure) {
        for (int j = 0; j < sides.columns; j++) {
            sides.store(x, j, underflow.spares(x, j, sides.pending[j], group.gains, exposure));
        }
    }

    private void solveLifted() {
        sides.load(x);
        underflow.lift(x);
        if (call.kept() == Kept.ALL) {
            elimination.solve(x);
        } else {
            windows.factorAndSolve(elimination, null, x);
        }
        underflow.lower(x, x);
    }

    private void spoil(BlockGroup group) {
        for (long rest = sides.unfinished(); rest != 0; rest &= rest - 1) {
            call.report(group.first + Long.numberOfTrailingZeros(rest), Codes.NOT_FINITE);
        }
        checks.spoil(x, plan.blocks());
        for (int j = 0; j < sides.columns; j++) {
            sides.store(x, j, group.present);
        }
    }

    /** Hands the pending lines to the referee. They still hold their right-hand sides. */
    private void refer(BlockGroup group, Rulings<T> rulings) {
        for (int j = 0; j < sides.columns; j++) {
            for (long rest = sides.pending[j]; rest != 0; rest &= rest - 1) {
                int lane = Long.numberOfTrailingZeros(rest);
                int matrix = group.first + lane;
                call.report(
                        matrix,
                        rulings.on(matrix).solve(call.sides.x(), sides.firstMember + lane, sides.firstColumn + j));
            }
        }
    }

    private CheckedSolver checked() {
        way = BlockTiers.CHECKED;
        if (checked == null) {
            checked = new CheckedSolver(call, plan, windows, sides, scratch);
        }
        return checked;
    }
}
