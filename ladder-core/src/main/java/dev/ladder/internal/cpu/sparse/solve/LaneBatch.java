package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.FixedPivotFactors;
import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.backend.sparse.Probe;
import dev.ladder.internal.backend.sparse.Refinement;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.Capacity;
import dev.ladder.internal.cpu.sparse.DriftMeter;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A batch in groups of one member for each lane. Threads share out the groups. */
final class LaneBatch<T> implements FixedPivotFactors<T> {
    /** Threads share a batch from this many entries in all its factors. */
    private static final long LEAST_SHARED_WORK = 1 << 16;

    private final Cpu cpu;
    private final int count;
    private final int lanes;
    private final double limit;
    private final Refinement refinement;
    private final FactoredMatrix[] groups;
    private final @Nullable DriftMeter[] meters;
    private final long[] soundLanes;
    private final SolverPool solvers;
    private final boolean worthSharing;

    LaneBatch(Cpu cpu, ElementType<T> type, FactorStructure structure, @Nullable Baseline baseline, int count) {
        this.cpu = cpu;
        this.count = count;
        Scheme scheme = Scheme.of(structure);
        EntryMap entries = structure.entries();
        lanes = scheme.lanes(cpu, type, count);
        limit = structure.instabilityLimit();
        refinement = Refinement.of(type, entries);
        long each = structure.lower().entries()
                + (entries.isHermitian() ? 0L : structure.upper().entries())
                + structure.order();
        Capacity.requireHeap(each * count, (double) (each + entries.pattern().entries()) * count * type.bytes());
        groups = new FactoredMatrix[Math.ceilDiv(count, lanes)];
        Arrays.setAll(groups, _ -> scheme.allocate(cpu, type, new MatrixValues(cpu, type, entries, lanes)));
        Arrays.stream(groups).forEach(group -> group.factors().expectRepeats());
        meters = new DriftMeter[groups.length];
        if (baseline != null) {
            Baseline ordered = baseline.inOrder(groups[0].factors().columnOrder());
            Arrays.setAll(meters, group -> new DriftMeter(groups[group], ordered));
        }
        soundLanes = new long[groups.length];
        solvers = new SolverPool(type, structure.order(), lanes);
        worthSharing = cpu.threads() > 1 && groups.length > 1 && each * count >= LEAST_SHARED_WORK;
    }

    @Override
    public int interleaving() {
        return lanes;
    }

    @Override
    public void refactor(Operand<T> values, int[] verdicts) {
        if (worthSharing) {
            cpu.run(
                    "sparse_refactor",
                    groups.length,
                    Operands.isShareable(values),
                    (group, _) -> refactor(values, group));
        } else {
            for (int group = 0; group < groups.length; group++) {
                refactor(values, group);
            }
        }
        for (int member = 0; member < count; member++) {
            verdicts[member] = verdict(soundLanes[member / lanes], member % lanes);
        }
    }

    private void refactor(Operand<T> given, int group) {
        MatrixValues values = groups[group].values();
        NumericFactors factors = groups[group].factors();
        values.load(given, group * lanes);
        factors.forgetPivotRows();
        DriftMeter meter = meters[group];
        groups[group].factor(meter);
        long sound = 0;
        for (int lane = 0; lane < membersOf(group); lane++) {
            sound |= factors.instability(lane) <= limit ? 1L << lane : 0;
        }
        sound &= ~values.asymmetricLanes();
        if (meter != null) {
            long drifted = sound & meter.driftedLanes();
            sound &= drifted == 0
                    ? -1
                    : ~drifted | lanesPassing(group, meter.baseline().probe());
        }
        soundLanes[group] = sound;
    }

    private long lanesPassing(int group, Probe probe) {
        Solver solver = solvers.borrow();
        Scratch scratch = cpu.borrow();
        try {
            return solver.lanesPassing(groups[group], probe, scratch);
        } finally {
            cpu.giveBack(scratch);
            solvers.giveBack(solver);
        }
    }

    @Override
    public void solve(Operand<T> x, Transpose transpose) {
        solveAll(x, transpose, null);
    }

    @Override
    public void solveRefined(Operand<T> x, Transpose transpose, Buffer<Int32> verdicts) {
        solveAll(x, transpose, verdicts);
    }

    private void solveAll(Operand<T> x, Transpose transpose, @Nullable Buffer<Int32> verdicts) {
        if (worthSharing) {
            cpu.run("sparse_solve", groups.length, Operands.isShareable(x), (group, _) -> {
                solve(x, transpose, verdicts, group);
            });
        } else {
            for (int group = 0; group < groups.length; group++) {
                solve(x, transpose, verdicts, group);
            }
        }
    }

    private void solve(Operand<T> x, Transpose transpose, @Nullable Buffer<Int32> verdicts, int group) {
        int columns = x.layout().columns();
        Refinement rule = verdicts == null ? null : refinement;
        Solver solver = solvers.borrow();
        Scratch scratch = cpu.borrow();
        try {
            for (int column = 0; column < columns; column++) {
                solver.view.aimAtMembers(x, group * lanes, column);
                long failed = solver.solve(groups[group], transpose, rule, soundLanes[group], scratch);
                for (int lane = 0; verdicts != null && lane < membersOf(group); lane++) {
                    judge(
                            verdicts,
                            (long) (group * lanes + lane) * columns + column,
                            soundLanes[group] & ~failed,
                            lane);
                }
            }
        } finally {
            cpu.giveBack(scratch);
            solvers.giveBack(solver);
        }
    }

    private int membersOf(int group) {
        return Math.min(lanes, count - group * lanes);
    }

    private static void judge(Buffer<Int32> verdicts, long index, long sound, int lane) {
        verdicts.segment().setAtIndex(ValueLayout.JAVA_INT, index, verdict(sound, lane));
    }

    private static int verdict(long sound, int lane) {
        return (sound >> lane & 1) != 0 ? SOUND : UNSOUND;
    }

    @Override
    public void copyValues(int member, Buffer<T> host) {
        groups[member / lanes].values().copyLane(member % lanes, Operands.memory(host));
    }

    /** The heap holds everything. */
    @Override
    public void close() {}
}
