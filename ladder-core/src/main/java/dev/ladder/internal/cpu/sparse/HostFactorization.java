package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.FactorStructure;
import dev.ladder.internal.backend.Refinement;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The guarded factorization of one matrix on the CPU. Fill {@link #values}, then call {@link #refactor}. Methods throw
 * {@link Breakdown} where the numbers are to blame; after a failed factorization the old pivots remain for the next.
 *
 * <p>Solves may run at once, but not beside anything that changes the values or the factors.
 */
public final class HostFactorization {
    /** Threads share the columns of a solve from this many entries of the factors times columns. */
    private static final long LEAST_SHARED_WORK = 1 << 19;

    private final Cpu cpu;
    private final ElementType<?> type;
    private final SparsePlan plan;
    private final double tolerance;
    private final @Nullable Refinement refinement;
    private final MatrixValues values;
    private final SolverPool narrowSolvers;
    private final SolverPool wideSolvers;
    private @Nullable Pivoting pivoting;

    /** Factors of the current values with the largest pivots, made when refinement first fails. */
    private @Nullable Pivoting lastResort;

    /** Without a rule of refinement, solves are not checked. */
    public HostFactorization(
            Cpu cpu, ElementType<?> type, SparsePlan plan, double tolerance, @Nullable Refinement refinement) {
        this.cpu = cpu;
        this.type = type;
        this.plan = plan;
        this.tolerance = tolerance;
        this.refinement = refinement;
        values = new MatrixValues(cpu, type, plan.entries(), 1);
        narrowSolvers = new SolverPool(type, plan.order(), 1);
        wideSolvers = new SolverPool(type, plan.order(), cpu.lanes(type));
    }

    /** Returns a source of factorizations with the same plan and settings. It does not hold on to this one. */
    public Supplier<HostFactorization> siblings() {
        return source(cpu, type, plan, tolerance, refinement);
    }

    private static Supplier<HostFactorization> source(
            Cpu cpu, ElementType<?> type, SparsePlan plan, double tolerance, @Nullable Refinement refinement) {
        return () -> new HostFactorization(cpu, type, plan, tolerance, refinement);
    }

    public MatrixValues values() {
        return values;
    }

    public boolean refines() {
        return refinement != null;
    }

    /** Factors the values, with the last pivots if they are sound. Returns whether the pivots changed. */
    public boolean refactor() {
        lastResort = null;
        if (plan.entries().isHermitian()) {
            cholesky();
            return false;
        }
        if (pivoting == null) {
            return repivot();
        }
        pivoting.factors().expectRepeats();
        return pivoting.refactor() ? pivoting.factors().changedPivotRows() : repivot();
    }

    /** Factors the values with pivots chosen for them. Returns whether those differ from the last. */
    public boolean repivot() {
        if (plan.entries().isHermitian()) {
            return refactor();
        }
        lastResort = null;
        Pivoting old = pivoting;
        pivoting = new PivotSearch(cpu, type, plan, values).thrifty(tolerance);
        return old == null || !pivoting.hasPivotsOf(old) || old.factors().changedPivotRows();
    }

    private void cholesky() {
        values.requireSymmetry();
        if (pivoting == null) {
            Scheme scheme = plan.choleskyScheme(type);
            pivoting = new Pivoting(scheme, scheme.allocate(cpu, type, values), 1);
        }
        if (!pivoting.refactor()) {
            values.finiteMagnitudes();
            int column = pivoting.factors().columnOrder()[pivoting.factors().breakdown()];
            throw new Breakdown(
                    Breakdown.Kind.NOT_POSITIVE_DEFINITE,
                    column,
                    "the matrix is not positive definite: the pivot of column " + column + " is not positive");
        }
    }

    /** Solves for one vector of adjacent elements. */
    public void solve(Memory x, Transpose transpose) {
        Solver solver = narrowSolvers.borrow();
        Scratch scratch = cpu.borrow();
        try {
            solver.view.aimAt(x);
            solveLanes(solver, transpose, 1, scratch);
        } finally {
            cpu.giveBack(scratch);
            narrowSolvers.giveBack(solver);
        }
    }

    /** Solves for the vector in a {@code double[]} or {@code float[]}, without allocating. */
    public void solveArray(Object array, Transpose transpose) {
        Solver solver = narrowSolvers.borrow();
        Scratch scratch = cpu.borrow();
        try {
            solver.view.aimAtArray(array);
            solveLanes(solver, transpose, 1, scratch);
        } finally {
            cpu.giveBack(scratch);
            narrowSolvers.giveBack(solver);
        }
    }

    /** Solves for every column of one member of an operand. */
    public void solve(Operand<?> x, int member, Transpose transpose) {
        int columns = x.layout().columns();
        boolean shared = cpu.threads() > 1 && factorEntries() * columns >= LEAST_SHARED_WORK;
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
        return slabFactors(transpose) == null ? lanes : Slab.columns(type, lanes, plan.order(), columns);
    }

    /** Returns the factors if they can solve for several vectors of columns at once. */
    private @Nullable ColumnFactors slabFactors(Transpose transpose) {
        boolean plainLu = refinement == null
                && transpose == Transpose.NONE
                && !plan.entries().isHermitian();
        return plainLu && pivoting().factors() instanceof ColumnFactors factors ? factors : null;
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
            solveLanes(solver, transpose, LaneView.firstLanes(count, solver.lanes), scratch);
        } finally {
            cpu.giveBack(scratch);
            pool.giveBack(solver);
        }
    }

    private void solveLanes(Solver solver, Transpose transpose, long wanted, Scratch scratch) {
        long failed = solver.solve(pivoting().matrix(), transpose, refinement, wanted, scratch);
        if (failed == 0) {
            return;
        }
        solver.requireFiniteRightHandSides(failed, scratch);
        Refinement lenient = new Refinement(Objects.requireNonNull(refinement).target(), Math.sqrt(type.epsilon()));
        failed = solver.solve(lastResort().matrix(), transpose, lenient, failed, scratch);
        if (failed == 0) {
            return;
        }
        double error = solver.lastError(Long.numberOfTrailingZeros(failed));
        throw Double.isFinite(error)
                ? new Breakdown(
                        Breakdown.Kind.INACCURATE,
                        -1,
                        "the solution is inaccurate with all pivots tried: the backward error stays at "
                                + (float) error)
                : new Breakdown(Breakdown.Kind.NOT_FINITE, -1, "the solution overflows in " + type);
    }

    private synchronized Pivoting lastResort() {
        if (lastResort == null) {
            lastResort = plan.entries().isHermitian()
                    ? pivoting()
                    : new PivotSearch(cpu, type, plan, values).strict(tolerance);
        }
        return lastResort;
    }

    /** Solves without refinement, for estimates. */
    void solveRoughly(Memory x, Transpose transpose) {
        Solver solver = new Solver(type, plan.order(), 1);
        solver.view.aimAt(x);
        solver.solve(pivoting().matrix(), transpose, null, 1, new Scratch());
    }

    public long factorEntries() {
        return pivoting().factors().entries();
    }

    public int[] rowOrder() {
        return pivoting().factors().pivotRows();
    }

    public int[] columnOrder() {
        return pivoting().factors().columnOrder();
    }

    /** Describes the current pivots for a back end. */
    public FactorStructure structure() {
        return switch (pivoting().scheme()) {
            case Scheme.Columns(ColumnSchedule schedule) ->
                schedule.structure.withLimit(pivoting().limit());
            case Scheme.Supernodal panels -> structure(panels.blockStarts(), panels.rowScales());
        };
    }

    FactorStructure structure(int[] blockStarts, double[] rowScales) {
        return Objects.requireNonNull(plan.structure(
                type,
                rowOrder(),
                columnOrder(),
                blockStarts,
                rowScales,
                pivoting().limit()));
    }

    Pivoting pivoting() {
        return Objects.requireNonNull(pivoting);
    }

    Cpu cpu() {
        return cpu;
    }

    ElementType<?> type() {
        return type;
    }

    int order() {
        return plan.order();
    }
}
