package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.backend.sparse.Probe;
import dev.ladder.internal.backend.sparse.Refinement;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.LaneView;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.memory.Memory;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Deals the right-hand sides of one matrix to lanes and threads. One that fails keeps its values, and {@link Breakdown}
 * names it. Thread-safe.
 */
public final class HostSolves {
    /** Threads share the columns of a solve from this many entries of the factors times columns. */
    private static final long LEAST_SHARED_WORK = 1 << 19;

    private final Cpu cpu;
    private final ElementType<?> type;
    private final EntryMap entries;
    private final @Nullable Refinement refinement;
    private final Attempts attempts;
    private final SolverPool narrowSolvers;
    private final SolverPool wideSolvers;

    /** Factors of the matrix, to be tried in turn. Thread-safe. */
    public interface Attempts {
        FactoredMatrix first();

        /** Returns the factors for a retry, counted from 0, or null if there are no more. */
        @Nullable
        FactoredMatrix retry(int retry);

        /** Says that a retry solved what the factors before it could not. */
        void succeeded(int retry);
    }

    /** Without a rule of refinement, solves are not checked. */
    public HostSolves(
            Cpu cpu, ElementType<?> type, EntryMap entries, @Nullable Refinement refinement, Attempts attempts) {
        this.cpu = cpu;
        this.type = type;
        this.entries = entries;
        this.refinement = refinement;
        this.attempts = attempts;
        narrowSolvers = new SolverPool(type, entries.pattern().order(), 1);
        wideSolvers = new SolverPool(type, entries.pattern().order(), cpu.lanes(type));
    }

    /** Returns whether the first factors pass a probe. */
    public boolean passes(Probe probe) {
        Solver solver = narrowSolvers.borrow();
        Scratch scratch = cpu.borrow();
        try {
            return solver.lanesPassing(attempts.first(), probe, scratch) != 0;
        } finally {
            cpu.giveBack(scratch);
            narrowSolvers.giveBack(solver);
        }
    }

    /** Solves for one vector of adjacent elements. */
    public void solve(Memory x, Transpose transpose) {
        Solver solver = narrowSolvers.borrow();
        Scratch scratch = cpu.borrow();
        try {
            solver.view.aimAt(x);
            solveLanes(solver, transpose, 1, 0, 0, scratch);
        } finally {
            cpu.giveBack(scratch);
            narrowSolvers.giveBack(solver);
        }
    }

    /** Solves for the vector in the array of its precision, without allocating. The other is empty. */
    public void solveArray(double[] doubles, float[] floats, Transpose transpose) {
        Solver solver = narrowSolvers.borrow();
        Scratch scratch = cpu.borrow();
        try {
            solver.view.aimAtArray(doubles, floats);
            solveLanes(solver, transpose, 1, 0, 0, scratch);
        } finally {
            cpu.giveBack(scratch);
            narrowSolvers.giveBack(solver);
        }
    }

    /** Solves for every column of one member of an operand. */
    public void solve(Operand<?> x, int member, Transpose transpose) {
        int columns = x.layout().columns();
        boolean shared = cpu.threads() > 1 && attempts.first().factors().entries() * columns >= LEAST_SHARED_WORK;
        int width = width(shared ? columns / cpu.threads() : columns, transpose);
        int groups = Math.ceilDiv(columns, width);
        if (shared && groups > 1) {
            cpu.run("sparse_solve", groups, Operands.isShareable(x), (group, _) -> {
                solveGroup(x, member, group * width, width, transpose);
            });
            return;
        }
        for (int group = 0; group < groups; group++) {
            solveGroup(x, member, group * width, width, transpose);
        }
    }

    /** Returns how many of these columns to solve for at once. It has no bearing on their rounding. */
    private int width(int columns, Transpose transpose) {
        int lanes = cpu.lanes(type);
        return slabFactors(transpose) == null
                ? lanes
                : Slab.columns(type, lanes, entries.pattern().order(), columns);
    }

    /** Returns the factors if they can solve for several vectors of columns at once. */
    private @Nullable ColumnFactors slabFactors(Transpose transpose) {
        boolean plainLu = refinement == null && transpose == Transpose.NONE && !entries.isHermitian();
        return plainLu && attempts.first().factors() instanceof ColumnFactors factors ? factors : null;
    }

    private void solveGroup(Operand<?> x, int member, int first, int width, Transpose transpose) {
        int end = Math.min(width, x.layout().columns() - first) + first;
        for (int column = first; column < end; ) {
            int count = Math.min(width(end - column, transpose), end - column);
            if (count > cpu.lanes(type)) {
                solveSlab(Objects.requireNonNull(slabFactors(transpose)), x, member, column, count);
            } else {
                solveColumns(x, member, column, count, transpose);
            }
            column += count;
        }
    }

    private void solveSlab(ColumnFactors factors, Operand<?> x, int member, int first, int count) {
        Solver solver = wideSolvers.borrow();
        Scratch scratch = cpu.borrow();
        try {
            solver.slab.solve(factors, x, member, first, count, scratch);
        } finally {
            cpu.giveBack(scratch);
            wideSolvers.giveBack(solver);
        }
    }

    /** Solves for at most a vector's worth of columns. */
    public void solveColumns(Operand<?> x, int member, int first, int count, Transpose transpose) {
        SolverPool pool = count == 1 ? narrowSolvers : wideSolvers;
        Solver solver = pool.borrow();
        Scratch scratch = cpu.borrow();
        try {
            solver.view.aimAtColumns(x, member, first);
            solveLanes(solver, transpose, LaneView.firstLanes(count, solver.lanes), member, first, scratch);
        } finally {
            cpu.giveBack(scratch);
            pool.giveBack(solver);
        }
    }

    private void solveLanes(Solver solver, Transpose transpose, long wanted, int member, int first, Scratch scratch) {
        long failed = solver.solve(attempts.first(), transpose, refinement, wanted, scratch);
        for (int retry = 0; failed != 0; retry++) {
            int lane = Long.numberOfTrailingZeros(failed);
            FactoredMatrix other;
            try {
                solver.requireFiniteRightHandSide(lane, scratch);
                other = attempts.retry(retry);
            } catch (Breakdown breakdown) {
                throw breakdown.at(member, first + lane);
            }
            if (other == null) {
                throw unsolved(solver.lastError(lane)).at(member, first + lane);
            }
            long before = failed;
            failed = solver.solve(other, transpose, refinement, failed, scratch);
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
                : new Breakdown(Codes.NOT_FINITE, -1, "the solution overflows in " + type);
    }
}
