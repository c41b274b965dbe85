package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/** Solves A X = B with the LU factors of one matrix, for a slab of the caller's columns. Thread-safe. */
final class SlabSolver {
    private final Cpu cpu;
    private final ElementType<?> type;
    private final int lanes;

    SlabSolver(Cpu cpu, ElementType<?> type) {
        this.cpu = cpu;
        this.type = type;
        lanes = cpu.lanes(type);
    }

    /** Returns how many right-hand sides a slab has. */
    int columns() {
        return SlabKernel.VECTORS * lanes;
    }

    void solve(ColumnFactors factors, Operand<?> x, int member, int firstColumn) {
        ColumnSchedule schedule = factors.schedule;
        Memory memory = Operands.memory(x, member);
        long offset = x.offset(member) + firstColumn * x.layout().leadingDimension();
        SlabKernel transfers = SlabKernel.VARIANTS.withLanes(lanes, type, memory.isPlain());
        SlabKernel sweeps = SlabKernel.VARIANTS.withLanes(lanes, type, true);
        int[] starts = schedule.sweepStarts;
        Scratch scratch = cpu.borrow();
        try {
            Memory slab = scratch.scalars(0, type, (long) schedule.order * columns());
            Memory tile = scratch.scalars(1, type, (long) SlabKernel.TILE * columns());
            transfers.load(schedule, memory, offset, x.layout(), slab);
            for (int sweep = starts.length - 2; sweep >= 0; sweep--) {
                sweeps.sweep(factors, slab, starts[sweep], starts[sweep + 1]);
            }
            transfers.store(factors, slab, tile, memory, offset, x.layout());
        } finally {
            cpu.giveBack(scratch);
        }
    }
}
