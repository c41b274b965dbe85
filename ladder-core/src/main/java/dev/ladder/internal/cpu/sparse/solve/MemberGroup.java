package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.FixedPivotFactors;
import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Tiers;
import dev.ladder.internal.cpu.sparse.DriftMeter;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.LaneView;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.memory.Memory;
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

    // The call under way. One without a transpose refactors.
    private @Nullable Operand<?> operand;
    private @Nullable Transpose transpose;
    private @Nullable Memory verdicts;

    MemberGroup(LaneBatch<?> batch, int first, int count) {
        this.batch = batch;
        this.first = first;
        this.count = count;
    }

    boolean isSound(int member) {
        return (sound >> member & 1) != 0;
    }

    void copyValues(int member, Memory target) {
        matrices[member / lanes].values().copyLane(member % lanes, target, 1, 0);
    }

    synchronized void refactor(Operand<?> values) {
        transpose = null;
        call(REFACTOR_TIERS, values);
    }

    /** Refines if there is room for verdicts. */
    synchronized void solve(Operand<?> x, Transpose newTranspose, @Nullable Memory newVerdicts) {
        transpose = newTranspose;
        verdicts = newVerdicts;
        call(newTranspose == Transpose.NONE ? SOLVE_TIERS : TRANSPOSED_TIERS, x);
    }

    private void call(Tiers tiers, Operand<?> given) {
        operand = given;
        try {
            if (batch.lanes == 1 || count == 1) {
                run(0, 1, false);
            } else {
                double work = (double) batch.entries * count * given.layout().columns();
                tiers.run(batch.cpu, batch.type, Operands.isPlain(given), 0, 1, 1, work, this);
            }
        } finally {
            operand = null;
        }
    }

    @Override
    public void run(int from, int to, boolean vectors) {
        takeForm(vectors ? batch.lanes : 1, transpose != null);
        Operand<?> given = Objects.requireNonNull(operand);
        Pool<Solver> solvers = vectors ? batch.wideSolvers : batch.narrowSolvers;
        Solver solver = solvers.borrow();
        Scratch scratch = batch.cpu.borrow();
        try {
            sound = transpose == null ? 0 : sound;
            for (int k = 0; k < matrices.length; k++) {
                if (transpose == null) {
                    sound |= refactor(k, given, solver, scratch) << (k * lanes);
                } else {
                    solve(k, given, transpose, solver, scratch);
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

    /** Returns the sound lanes of one of the matrices. */
    private long refactor(int k, Operand<?> given, Solver solver, Scratch scratch) {
        FactoredMatrix matrix = matrices[k];
        DriftMeter meter = meters[k];
        matrix.values().load(given, first + k * lanes);
        matrix.factors().forgetPivotRows();
        matrix.factor(meter);
        long passed = 0;
        for (int lane = 0; lane < Math.min(lanes, count); lane++) {
            passed |= matrix.factors().instability(lane) <= batch.structure.instabilityLimit() ? 1L << lane : 0;
        }
        passed &= ~matrix.values().asymmetricLanes();
        long drifted = meter == null ? 0 : passed & meter.driftedLanes();
        return meter == null || drifted == 0
                ? passed
                : passed
                        & (~drifted
                                | solver.lanesPassing(matrix, meter.baseline().probe(), scratch));
    }

    private void solve(int k, Operand<?> x, Transpose how, Solver solver, Scratch scratch) {
        int columns = x.layout().columns();
        int member = first + k * lanes;
        long wanted = (sound >> (k * lanes)) & LaneView.firstLanes(lanes, lanes);
        for (int column = 0; column < columns; column++) {
            solver.view.aimAtMembers(batch.cpu, x, member, column);
            long solved = wanted
                    & ~solver.solve(matrices[k], how, verdicts == null ? null : batch.refinement, wanted, scratch);
            for (int lane = 0; verdicts != null && lane < Math.min(lanes, count); lane++) {
                int verdict = (solved >> lane & 1) != 0 ? FixedPivotFactors.SOUND : FixedPivotFactors.UNSOUND;
                verdicts.setInteger((long) (member + lane) * columns + column, verdict);
            }
        }
    }
}
