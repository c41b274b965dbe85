package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.backend.sparse.FixedPivotFactors;
import dev.ladder.internal.backend.sparse.Refinement;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.sparse.Capacity;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.cpu.sparse.Scenarios;
import dev.ladder.internal.memory.Memory;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A batch in {@link MemberGroup}s, which threads share out. */
final class LaneBatch<T> implements FixedPivotFactors<T>, PartialBatch {
    /** Threads share a batch from this many entries in all its factors. */
    private static final long LEAST_SHARED_WORK = 1 << 16;

    private static final BitSet NONE = new BitSet();

    final Cpu cpu;
    final ElementType<T> type;
    final FactorStructure structure;
    final Scheme scheme;
    final Refinement refinement;
    final int lanes;

    /** The entries of one member's factors. */
    final long entries;

    final Pool<Solver> narrowSolvers;
    final Pool<Solver> wideSolvers;

    private final @Nullable Baseline given;
    private @Nullable Baseline ordered;
    private final MemberGroup[] groups;
    private final boolean worthSharing;

    LaneBatch(Cpu cpu, ElementType<T> type, FactorStructure structure, @Nullable Baseline baseline, int count) {
        this.cpu = cpu;
        this.type = type;
        this.structure = structure;
        scheme = Scheme.of(structure);
        EntryMap slots = structure.entries();
        lanes = scheme.lanes(cpu, type, count);
        refinement = Refinement.of(type, slots);
        entries = structure.lower().entries()
                + (slots.isHermitian() ? 0L : structure.upper().entries())
                + structure.order();
        Capacity.requireHeap(
                entries * count, (double) (entries + slots.pattern().entries()) * count * type.bytes());
        given = baseline == null ? null : baseline.inOrder(baseline.columns());
        groups = new MemberGroup[Math.ceilDiv(count, lanes)];
        for (int group = 0; group < groups.length; group++) {
            groups[group] = new MemberGroup(this, group * lanes, Math.min(lanes, count - group * lanes));
        }
        MatrixLines lines = new MatrixLines(slots);
        narrowSolvers = solvers(lines, 1);
        wideSolvers = solvers(lines, lanes);
        worthSharing = cpu.threads() > 1 && groups.length > 1 && entries * count >= LEAST_SHARED_WORK;
    }

    private Pool<Solver> solvers(MatrixLines lines, int width) {
        return new Pool<>() {
            @Override
            Solver make() {
                return new Solver(type, lines, width);
            }
        };
    }

    /** Returns the baseline in the order of the factors' pivots, if there is one. */
    synchronized @Nullable Baseline baseline(NumericFactors factors) {
        if (ordered == null && given != null) {
            ordered = Arrays.equals(given.columns(), factors.columnOrder())
                    ? given
                    : given.inOrder(factors.columnOrder());
        }
        return ordered;
    }

    @Override
    public int interleaving() {
        return lanes;
    }

    @Override
    public void refactor(Operand<T> values, int[] verdicts) {
        refactor(values, NONE, verdicts);
    }

    @Override
    public void refactor(Operand<?> values, BitSet skipped, int[] verdicts) {
        if (worthSharing) {
            cpu.run(
                    "sparse_refactor",
                    groups.length,
                    Operands.isShareable(values),
                    (group, _) -> groups[group].refactor(values, skipped));
        } else {
            for (MemberGroup group : groups) {
                group.refactor(values, skipped);
            }
        }
        collect(verdicts);
    }

    @Override
    public void refactor(Scenarios scenarios, int[] verdicts) {
        if (worthSharing) {
            cpu.run("sparse_refactor", groups.length, true, (group, _) -> groups[group].refactor(scenarios));
        } else {
            for (MemberGroup group : groups) {
                group.refactor(scenarios);
            }
        }
        collect(verdicts);
    }

    @Override
    public int dependentColumn(int member) {
        return groups[member / lanes].dependentColumn(member % lanes);
    }

    private void collect(int[] verdicts) {
        for (int member = 0; member < verdicts.length; member++) {
            verdicts[member] = groups[member / lanes].isSound(member % lanes) ? SOUND : UNSOUND;
        }
    }

    @Override
    public void solve(Operand<T> x, Transpose transpose) {
        solveAll(x, transpose, null);
    }

    @Override
    public void solveRefined(Operand<T> x, Transpose transpose, Buffer<Int32> verdicts) {
        solveAll(x, transpose, Operands.memory(verdicts));
    }

    private void solveAll(Operand<T> x, Transpose transpose, @Nullable Memory verdicts) {
        if (worthSharing) {
            cpu.run(
                    "sparse_solve",
                    groups.length,
                    Operands.isShareable(x),
                    (group, _) -> groups[group].solve(x, transpose, verdicts));
        } else {
            for (MemberGroup group : groups) {
                group.solve(x, transpose, verdicts);
            }
        }
    }

    @Override
    public void copyValues(int member, Buffer<T> host) {
        groups[member / lanes].copyValues(member % lanes, Operands.memory(host));
    }

    /** The heap holds everything. */
    @Override
    public void close() {}
}
