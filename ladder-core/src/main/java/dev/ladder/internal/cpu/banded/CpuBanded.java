package dev.ladder.internal.cpu.banded;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedKernels;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.banded.elimination.GroupFactors;
import dev.ladder.internal.cpu.banded.elimination.Grouping;
import dev.ladder.internal.cpu.banded.elimination.Outcomes;
import dev.ladder.internal.cpu.banded.elimination.Stages;
import dev.ladder.internal.cpu.banded.partition.Partition;
import dev.ladder.internal.cpu.banded.step.StepCall;
import dev.ladder.internal.cpu.banded.tridiagonal.Pipeline;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.Lines;
import java.util.BitSet;
import java.util.List;

/** Chooses what the lanes take: members of a batch, right-hand sides of one matrix, or parts of one long system. */
public final class CpuBanded implements BandedKernels {
    /** From this many members on, they fill the lanes well whatever the number of columns. */
    private static final int MANY_MEMBERS = 16;
    /** From this many entries of x on, one member keeps several threads busy. */
    private static final int LARGE_MEMBER = 1 << 17;

    private final Cpu cpu;

    public CpuBanded(Cpu cpu) {
        this.cpu = cpu;
    }

    @Override
    public <T> void solve(
            BandedSystem<T> system, boolean transposed, Operand<T> x, Buffer<Int32> codes, Referee<T> referee) {
        BandSource source = new BandSource(system, transposed);
        boolean shareable = isShareable(system) && Operands.isShareable(x);
        BatchRun<T> run = new BatchRun<>(cpu, source, referee, new Outcomes(codes), shareable);
        int columns = x.layout().columns();
        boolean byColumns =
                columns > x.count() && (x.count() < MANY_MEMBERS || (long) columns * source.order >= LARGE_MEMBER);
        boolean splits = Partition.suits(source.halfBandwidth, source.order, (long) columns * x.count());
        if (!splits && columns == 1 && x.count() == 1) {
            run.solveLine(null, x);
            return;
        }
        Scratch scratch = cpu.borrow();
        try {
            if (splits) {
                run.solveLong(x, system.count() == 1, scratch);
            } else if (Operands.areShared(system.diagonals())) {
                run.solveAll(run.solver(scratch).factorAlone(0), x);
            } else if (byColumns) {
                for (int member = 0; member < x.count(); member++) {
                    run.solveColumns(run.solver(scratch).factorAlone(member), x, member);
                }
            } else {
                run.solveMembers(x);
            }
        } finally {
            cpu.giveBack(scratch);
        }
    }

    @Override
    public <T> KernelFactors<T> factor(
            BandedSystem<T> system, boolean transposed, Buffer<Int32> codes, Referee<T> referee) {
        return factor(system, transposed, codes, referee, new Recycler());
    }

    @Override
    public <T> KernelFactors<T> factor(
            BandedSystem<T> system, boolean transposed, Buffer<Int32> codes, Referee<T> referee, Recycler memory) {
        BandSource source = new BandSource(system, transposed);
        Outcomes outcomes = new Outcomes(codes);
        int matrices = Operands.areShared(system.diagonals()) ? 1 : system.count();
        Lines mainDiagonal = new Lines.Members(system.mainDiagonal(), 0);
        Grouping grouping = Grouping.ofSystems(cpu, source, matrices, mainDiagonal);
        BatchRun<T> run = new BatchRun<>(cpu, source, referee, outcomes, isShareable(system));
        List<GroupFactors<T>> groups = run.factor(grouping, mainDiagonal, memory);
        if (matrices == 1) {
            outcomes.repeatFirst();
        }
        return new StoredFactors<>(cpu, source, referee, grouping, groups, memory);
    }

    @Override
    public <T> BitSet stepInOrder(Step<T> step) {
        return StepCall.run(cpu, step);
    }

    @Override
    public long workspaceBytes(Shape shape) {
        int halfBandwidth = shape.halfBandwidth();
        int order = shape.order();
        boolean pivoted = shape.pivoted();
        long sides = (long) shape.count() * shape.columns();
        long scalars = Stages.factorWorkspace(halfBandwidth, order, 1, pivoted);
        if (Partition.suits(halfBandwidth, order, sides)) {
            scalars += Partition.workspace(cpu, shape.type(), order) + Stages.solveWorkspace(order, 1, pivoted);
        } else {
            int width = Grouping.width(cpu, shape.type(), order, Math.max(shape.count(), shape.columns()), true);
            long group = Stages.solveWorkspace(order, width, pivoted);
            if (shape.count() > 1) {
                group += Stages.factorWorkspace(halfBandwidth, order, width, pivoted)
                        + Pipeline.workspace(cpu, shape.type(), order);
            }
            scalars += Math.min(cpu.threads(), sides) * group;
        }
        return scalars * shape.type().bytes();
    }

    private static boolean isShareable(BandedSystem<?> system) {
        for (int k = 0; k < system.diagonals().size(); k++) {
            if (!Operands.isShareable(system.diagonals().get(k))) {
                return false;
            }
        }
        return true;
    }
}
