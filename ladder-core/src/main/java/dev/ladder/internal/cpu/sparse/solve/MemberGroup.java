package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.backend.sparse.FixedPivotFactors;
import dev.ladder.internal.backend.sparse.Refinement;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Tiers;
import dev.ladder.internal.cpu.sparse.DriftMeter;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.LaneView;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.Scenarios;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.selected.NullVectorKernel;
import dev.ladder.internal.memory.Memory;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * As many members of a batch as there are lanes. Vector kernels need them together, in packs, and plain kernels need each
 * alone, so the group changes its form when the tier does. Its calls take turns.
 */
final class MemberGroup implements Tiers.Work {
    private static final Tiers REFACTOR_TIERS = new Tiers();
    private static final Tiers SOLVE_TIERS = new Tiers();
    private static final Tiers TRANSPOSED_TIERS = new Tiers();

    private final LaneBatch<?> batch;
    private final int first;
    private final int count;

    /** One for all members, or one for each. */
    private FactoredMatrix[] matrices = {};

    private @Nullable DriftMeter[] meters = {};
    private int lanes;
    private long sound;

    /** The members whose solutions always take a correction. */
    private long rough;

    /** The members that the last refactorization did not skip. */
    private long active;

    /** For each member, a column that the last refactorization proved to depend on others, or -1. */
    private final int[] dependentColumns;

    // The call under way. One without a transpose refactors.
    private @Nullable Operand<?> operand;
    private @Nullable Scenarios scenarios;
    private @Nullable Transpose transpose;
    private @Nullable Memory verdicts;

    MemberGroup(LaneBatch<?> batch, int first, int count) {
        this.batch = batch;
        this.first = first;
        this.count = count;
        dependentColumns = new int[count];
    }

    boolean isSound(int member) {
        return (sound >> member & 1) != 0;
    }

    void copyValues(int member, Memory target) {
        matrices[member / lanes].values().copyLane(member % lanes, target, 1, 0);
    }

    int dependentColumn(int member) {
        return dependentColumns[member];
    }

    synchronized void refactor(Operand<?> values, BitSet skipped) {
        active = 0;
        for (int member = 0; member < count; member++) {
            active |= skipped.get(first + member) ? 0 : 1L << member;
        }
        operand = values;
        refactor(Operands.isPlain(values));
    }

    synchronized void refactor(Scenarios values) {
        active = LaneView.firstLanes(count, count);
        scenarios = values;
        refactor(true);
    }

    private void refactor(boolean plainMemory) {
        transpose = null;
        sound = 0;
        rough = 0;
        Arrays.fill(dependentColumns, -1);
        call(REFACTOR_TIERS, active, plainMemory, 1);
    }

    /** Refines if there is room for verdicts. */
    synchronized void solve(Operand<?> x, Transpose newTranspose, @Nullable Memory newVerdicts) {
        int columns = x.layout().columns();
        for (long k = (long) first * columns; newVerdicts != null && k < (long) (first + count) * columns; k++) {
            newVerdicts.setInteger(k, FixedPivotFactors.UNSOUND);
        }
        operand = x;
        transpose = newTranspose;
        verdicts = newVerdicts;
        call(newTranspose == Transpose.NONE ? SOLVE_TIERS : TRANSPOSED_TIERS, sound, Operands.isPlain(x), columns);
    }

    private void call(Tiers tiers, long members, boolean plainMemory, int columns) {
        try {
            if (members != 0 && (batch.lanes == 1 || count == 1)) {
                run(0, 1, false);
            } else if (members != 0) {
                double work = (double) batch.entries * Long.bitCount(members) * columns;
                tiers.run(batch.cpu, batch.type, plainMemory, 0, 1, 1, work, this);
            }
        } finally {
            operand = null;
            scenarios = null;
        }
    }

    @Override
    public void run(int from, int to, boolean vectors) {
        takeForm(vectors ? batch.lanes : 1, transpose != null);
        Pool<Solver> solvers = vectors ? batch.wideSolvers : batch.narrowSolvers;
        Solver solver = solvers.borrow();
        Scratch scratch = batch.cpu.borrow();
        try {
            for (int k = 0; k < matrices.length; k++) {
                long wanted = ((transpose == null ? active : sound) >> (k * lanes)) & LaneView.firstLanes(lanes, lanes);
                if (wanted != 0 && transpose == null) {
                    sound |= refactor(k, wanted, solver, scratch) << (k * lanes);
                } else if (wanted != 0 && transpose != null) {
                    solve(k, wanted, transpose, solver, scratch);
                }
            }
        } finally {
            batch.cpu.giveBack(scratch);
            solver.view.release();
            solvers.giveBack(solver);
        }
    }

    private void takeForm(int newLanes, boolean keepNumbers) {
        if (newLanes == lanes) {
            return;
        }
        FactoredMatrix[] formed = new FactoredMatrix[Math.ceilDiv(count, newLanes)];
        @Nullable DriftMeter[] newMeters = new DriftMeter[formed.length];
        for (int k = 0; k < formed.length; k++) {
            MatrixValues values = new MatrixValues(batch.cpu, batch.type, batch.structure.entries(), newLanes);
            formed[k] = batch.scheme.allocate(batch.cpu, batch.type, values);
            formed[k].factors().joinBatch();
            Baseline baseline = batch.baseline(formed[k].factors());
            newMeters[k] = baseline == null ? null : new DriftMeter(formed[k], baseline);
        }
        for (int lane = 0; keepNumbers && lane < formed.length * newLanes; lane++) {
            int member = Math.min(lane, count - 1);
            FactoredMatrix from = matrices[member / lanes];
            FactoredMatrix to = formed[lane / newLanes];
            from.values().copyLane(member % lanes, to.values().packs, newLanes, lane % newLanes);
            ((ColumnFactors) from.factors()).copyLane(member % lanes, (ColumnFactors) to.factors(), lane % newLanes);
        }
        matrices = formed;
        meters = newMeters;
        lanes = newLanes;
    }

    /** Returns which of the wanted lanes of one of the matrices are sound. */
    private long refactor(int k, long wanted, Solver solver, Scratch scratch) {
        FactoredMatrix matrix = matrices[k];
        DriftMeter meter = meters[k];
        if (scenarios != null) {
            matrix.values().load(scenarios, first + k * lanes);
        } else {
            matrix.values().load(Objects.requireNonNull(operand), first + k * lanes);
        }
        matrix.factors().forgetPivotRows();
        matrix.factor(meter);
        long passed = 0;
        for (int lane = 0; lane < Math.min(lanes, count); lane++) {
            passed |= matrix.factors().instability(lane) <= batch.structure.instabilityLimit() ? 1L << lane : 0;
        }
        long symmetric = wanted & ~matrix.values().asymmetricLanes();
        passed &= symmetric;
        if (meter == null) {
            return passed;
        }
        rough |= (meter.baseline().rough() ? passed : passed & meter.roughLanes()) << (k * lanes);
        long drifted = passed & meter.driftedLanes();
        if (drifted != 0) {
            passed &= ~drifted | solver.lanesPassing(matrix, meter.baseline().probe(), scratch);
        }
        if (passed != symmetric && matrix.factors() instanceof ColumnFactors factors) {
            NullVectorKernel kernel = NullVectorKernel.VARIANTS.scalar(batch.type, true);
            for (long left = symmetric & ~passed & matrix.values().finiteLanes(); left != 0; left &= left - 1) {
                int lane = Long.numberOfTrailingZeros(left);
                dependentColumns[k * lanes + lane] =
                        kernel.dependentColumn(matrix.values(), factors, meter.baseline(), lane);
            }
        }
        return passed;
    }

    private void solve(int k, long wanted, Transpose how, Solver solver, Scratch scratch) {
        Operand<?> x = Objects.requireNonNull(operand);
        int columns = x.layout().columns();
        int member = first + k * lanes;
        Refinement rule = verdicts == null ? null : batch.refinement;
        for (int column = 0; column < columns; column++) {
            solver.view.aimAtMembers(batch.cpu, x, member, column);
            long solved = wanted & ~solver.solve(matrices[k], how, rule, wanted, rough >> (k * lanes), scratch);
            for (; verdicts != null && solved != 0; solved &= solved - 1) {
                long lane = Long.numberOfTrailingZeros(solved);
                verdicts.setInteger((member + lane) * columns + column, FixedPivotFactors.SOUND);
            }
        }
    }
}
