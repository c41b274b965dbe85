package dev.ladder.internal.cpu.banded;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedKernels;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;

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
        Banding banding = new Banding(system, transposed);
        Outcomes outcomes = new Outcomes(codes);
        boolean shareable = isShareable(system) && Operands.isShareable(x);
        Sweep sweep = new Sweep(cpu, banding, outcomes, shareable);
        int columns = x.layout().columns();
        boolean byColumns =
                columns > x.count() && (x.count() < MANY_MEMBERS || (long) columns * banding.order >= LARGE_MEMBER);
        Scratch scratch = cpu.borrow();
        try {
            if (Partition.suits(banding.half, banding.order, (long) columns * x.count())) {
                sweep.solveLong(x, system.count() == 1, scratch);
            } else if (isOneMatrix(system)) {
                sweep.solveAll(sweep.factorAlone(0, scratch), x);
            } else if (byColumns) {
                for (int member = 0; member < x.count(); member++) {
                    sweep.solveLines(sweep.factorAlone(member, scratch), Lines.columns(x, member), columns);
                }
            } else {
                sweep.solveMembers(x);
            }
        } finally {
            cpu.giveBack(scratch);
        }
    }

    @Override
    public <T> Factors<T> factor(BandedSystem<T> system, boolean transposed, Buffer<Int32> codes, Referee<T> referee) {
        Banding banding = new Banding(system, transposed);
        Outcomes outcomes = new Outcomes(codes);
        int matrices = isOneMatrix(system) ? 1 : system.count();
        Strips strips = Strips.ofSystems(cpu, banding, matrices, new Lines.Members(system.mainDiagonal(), 0));
        Band[] bands = new Sweep(cpu, banding, outcomes, isShareable(system)).factor(strips);
        if (matrices == 1) {
            outcomes.repeatFirst();
        }
        return new StoredFactors<>(cpu, banding, strips, bands);
    }

    @Override
    public long workspaceBytes(Shape shape) {
        int half = shape.width() / 2;
        int order = shape.order();
        int lines = Math.max(shape.count(), shape.columns());
        int width = Strips.width(cpu, shape.type(), order, lines, true);
        long busyThreads = Math.min(cpu.threads(), (long) shape.count() * shape.columns());
        long strip = Sides.length(order, width)
                + (shape.count() == 1 ? 0 : Band.length(half, order, width, shape.pivoted()))
                + (lines == 1 ? 0 : Pipeline.workspace(cpu, shape.type(), order));
        long scalars = Band.length(half, order, 1, shape.pivoted());
        if (Partition.suits(half, order, (long) shape.count() * shape.columns())) {
            scalars += Partition.workspace(cpu, shape.type(), order) + Sides.length(order, 1);
        } else {
            scalars += busyThreads * strip;
        }
        return scalars * shape.type().bytes();
    }

    private static boolean isShareable(BandedSystem<?> system) {
        return system.diagonals().stream().allMatch(Operands::isShareable);
    }

    /** Returns whether all members have the same entries, because there is one or because every batch stride is 0. */
    private static boolean isOneMatrix(BandedSystem<?> system) {
        for (Operand<?> diagonal : system.diagonals()) {
            Layout layout = diagonal.layout();
            for (int axis = 0; axis < layout.batchAxes(); axis++) {
                if (layout.batchExtent(axis) > 1 && layout.batchStride(axis) != 0) {
                    return false;
                }
            }
            if (diagonal.buffers().size() > 1) {
                return false;
            }
        }
        return true;
    }
}
