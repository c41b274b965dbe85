package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.data.Layout;
import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** Each right-hand side is rounded as {@link SweepTemplate} rounds it. */
final class SlabTemplate implements SlabKernel {
    @Override
    public void load(ColumnSchedule schedule, Memory x, long offset, Layout layout, Memory slab) {
        long increment = layout.increment();
        long stride = layout.leadingDimension();
        for (int i = 0; i < schedule.order; i++) {
            int row = VECTORS * schedule.positions[i];
            long first = offset + i * increment;
            for (int column = 0; column < VECTORS * Value.lanes(); column++) {
                int pack = row * Value.lanes() + (column & -Value.lanes());
                Value.copyToLane(x, first + column * stride, slab, pack, column & (Value.lanes() - 1));
            }
        }
        for (int k = 0; k < schedule.order; k++) {
            Real scale = Real.of(schedule.scales[k]);
            for (int pack = 0; pack < VECTORS; pack++) {
                put(slab, VECTORS * k + pack, at(slab, VECTORS * k + pack).scaledBy(scale));
            }
        }
    }

    @Override
    public void lower(ColumnFactors factors, Memory slab, int from, int to) {
        int[] starts = factors.schedule.lowerStarts;
        for (int j = from; j < to; j++) {
            subtractColumn(slab, j, factors.schedule.lowerRows, starts[j], starts[j + 1], factors.entries, 0);
        }
    }

    @Override
    public void upper(ColumnFactors factors, Memory slab, int from, int to) {
        ColumnSchedule schedule = factors.schedule;
        int[] starts = schedule.upperStarts;
        for (int j = to - 1; j >= from; j--) {
            subtractColumn(slab, j, schedule.upperRows, starts[j], starts[j + 1], factors.entries, schedule.upperOffset);
            Value pivot = Value.broadcast(factors.pivots, j);
            for (int pack = 0; pack < VECTORS; pack++) {
                put(slab, VECTORS * j + pack, at(slab, VECTORS * j + pack).dividedBy(pivot));
            }
        }
    }

    @Inline
    private static void subtractColumn(Memory slab, int j, int[] rows, int from, int to, Memory entries, int shift) {
        Value x0 = at(slab, VECTORS * j);
        Value x1 = at(slab, VECTORS * j + 1);
        Value x2 = at(slab, VECTORS * j + 2);
        Value x3 = at(slab, VECTORS * j + 3);
        for (int p = from; p < to; p++) {
            int row = VECTORS * rows[p];
            int index = shift + p;
            Value entry = Value.broadcast(entries, index);
            put(slab, row, Packs.eliminate(at(slab, row), entry, x0));
            put(slab, row + 1, Packs.eliminate(at(slab, row + 1), entry, x1));
            put(slab, row + 2, Packs.eliminate(at(slab, row + 2), entry, x2));
            put(slab, row + 3, Packs.eliminate(at(slab, row + 3), entry, x3));
        }
    }

    @Override
    public void store(ColumnSchedule schedule, Memory slab, Memory x, long offset, Layout layout) {
        int[] positions = schedule.columnPositions();
        long increment = layout.increment();
        long stride = layout.leadingDimension();
        for (int i = 0; i < positions.length; i++) {
            int row = VECTORS * positions[i];
            long first = offset + i * increment;
            for (int column = 0; column < VECTORS * Value.lanes(); column++) {
                int pack = row * Value.lanes() + (column & -Value.lanes());
                Value.copyFromLane(slab, pack, column & (Value.lanes() - 1), x, first + column * stride);
            }
        }
    }
}
