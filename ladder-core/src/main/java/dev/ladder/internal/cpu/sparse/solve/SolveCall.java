package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.sparse.Probe;
import dev.ladder.internal.backend.sparse.Refinement;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Tiers;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.LaneView;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One thread's part of a call on {@link HostSolves}. Closing it makes it ready for another. */
final class SolveCall implements Tiers.Work, AutoCloseable {
    /** After a slab that was mostly in vain, so many go straight to single vectors, which can correct. */
    private static final int SLABS_SKIPPED = 15;

    final Solver narrow;

    private final HostSolves owner;
    private @Nullable Solver wide;
    private @Nullable Slab slab;
    private @Nullable Scratch scratch;
    private @Nullable Operand<?> operand;
    private Transpose transpose = Transpose.NONE;
    private boolean refined;
    private int member;
    private int slabsToSkip;

    /** Loaded with the first solve for several columns. */
    private static final class Paths {
        /** By the scheme, and by whether it takes slabs, solves with a transpose, or does neither. */
        static final Tiers[] TIERS = {new Tiers(), new Tiers(), new Tiers(), new Tiers(), new Tiers()};
    }

    SolveCall(HostSolves owner) {
        this.owner = owner;
        narrow = new Solver(owner.type, owner.lines, 1);
    }

    SolveCall start(Transpose newTranspose, boolean newRefined) {
        transpose = newTranspose;
        refined = newRefined;
        member = 0;
        scratch = owner.cpu.borrow();
        return this;
    }

    private Scratch scratch() {
        return Objects.requireNonNull(scratch);
    }

    boolean passes(Probe probe) {
        return narrow.lanesPassing(owner.attempts.first(), probe, scratch()) != 0;
    }

    void solveColumns(Operand<?> x, int ofMember, int from, int to) {
        operand = x;
        member = ofMember;
        if (to - from == 1) {
            run(from, to, false);
            return;
        }
        NumericFactors factors = owner.attempts.first().factors();
        int width = owner.width(to - from, transpose, refined);
        int path = (factors instanceof ColumnFactors ? 0 : 2) + (transpose == Transpose.NONE ? 0 : 1);
        Paths.TIERS[width > owner.cpu.lanes(owner.type) ? 4 : path].run(
                owner.cpu, owner.type, Operands.isPlain(x), from, to, width, (double) factors.entries(), this);
    }

    @Override
    public void run(int from, int to, boolean vectors) {
        int lanes = vectors ? owner.cpu.lanes(owner.type) : 1;
        for (int column = from; column < to; ) {
            int count = vectors ? Math.min(owner.width(to - column, transpose, refined), to - column) : 1;
            long unsolved = -1L >>> (Long.SIZE - count);
            if (count > lanes && (!refined || --slabsToSkip < 0)) {
                unsolved = solveSlab(column, count);
                slabsToSkip = 2 * Long.bitCount(unsolved) > count ? SLABS_SKIPPED : 0;
            }
            for (int pack = 0; pack < count; pack += lanes) {
                solvePack(column + pack, (unsolved >>> pack) & LaneView.firstLanes(lanes, lanes));
            }
            column += count;
        }
    }

    private long solveSlab(int first, int count) {
        if (slab == null) {
            slab = new Slab(owner.cpu, owner.type);
        }
        MatrixLines lines = refined ? owner.lines : null;
        return slab.solve(
                owner.attempts.first(), lines, Objects.requireNonNull(operand), member, first, count, scratch());
    }

    /** Solves for some of a vector's worth of columns. */
    private void solvePack(int first, long wanted) {
        Operand<?> x = Objects.requireNonNull(operand);
        if (Long.bitCount(wanted) == 1) {
            int column = first + Long.numberOfTrailingZeros(wanted);
            narrow.view.aimAtColumns(owner.cpu, x, member, column);
            solveLanes(narrow, 1, column);
        } else if (wanted != 0) {
            if (wide == null) {
                wide = new Solver(owner.type, owner.lines, owner.cpu.lanes(owner.type));
            }
            wide.view.aimAtColumns(owner.cpu, x, member, first);
            solveLanes(wide, wanted, first);
        }
    }

    /** Tries other factors for as long as some lanes fail. */
    void solveLanes(Solver solver, long wanted, int first) {
        HostSolves.Attempts attempts = owner.attempts;
        Refinement rule = refined ? owner.refinement : null;
        long failed =
                solver.solve(attempts.first(), transpose, rule, wanted, attempts.isRough() ? wanted : 0, scratch());
        for (int retry = 0; failed != 0; retry++) {
            int lane = Long.numberOfTrailingZeros(failed);
            FactoredMatrix other;
            try {
                solver.requireFiniteRightHandSide(lane, scratch());
                other = attempts.retry(retry);
            } catch (Breakdown breakdown) {
                throw breakdown.at(member, first + lane);
            }
            if (other == null) {
                throw unsolved(solver.lastError(lane)).at(member, first + lane);
            }
            long before = failed;
            failed = solver.solve(other, transpose, rule, failed, 0, scratch());
            if (failed != before) {
                attempts.succeeded(retry);
            }
        }
    }

    private Breakdown unsolved(double error) {
        return Double.isFinite(error)
                ? new Breakdown(
                        Codes.INACCURATE,
                        -1,
                        "the solution is inaccurate with all pivots tried: the backward error stays at "
                                + (float) error)
                : new Breakdown(Codes.NOT_FINITE, -1, "the solution overflows in " + owner.type);
    }

    @Override
    public void close() {
        narrow.view.release();
        if (wide != null) {
            wide.view.release();
        }
        operand = null;
        owner.cpu.giveBack(scratch());
        scratch = null;
        owner.giveBack(this);
    }
}
