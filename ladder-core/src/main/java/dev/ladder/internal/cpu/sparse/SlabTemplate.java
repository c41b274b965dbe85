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
        long stride = layout.leadingDimension();
        for (int from = 0; from < schedule.order; from += TILE) {
            int to = Math.min(schedule.order - from, TILE) + from;
            for (int pack = 0; pack < VECTORS; pack++) {
                long start = offset + stride * pack * Value.lanes();
                if (layout.increment() == 1) {
                    loadColumns(schedule, from, to, x, start, stride, slab, pack);
                } else {
                    loadSpaced(schedule, from, to, x, start, layout, slab, pack);
                }
            }
        }
    }

    /** A constant increment lets the compiler take the bounds checks out of the loop. */
    private void loadColumns(
            ColumnSchedule schedule, int from, int to, Memory x, long start, long stride, Memory slab, int pack) {
        for (int i = from; i < to; i++) {
            place(Lanes.gather(x, start, stride, i), schedule, i, slab, pack);
        }
    }

    private void loadSpaced(
            ColumnSchedule schedule, int from, int to, Memory x, long start, Layout layout, Memory slab, int pack) {
        for (int i = from; i < to; i++) {
            place(Lanes.gather(x, start, layout.leadingDimension(), i * layout.increment()), schedule, i, slab, pack);
        }
    }

    private static void place(Value given, ColumnSchedule schedule, int row, Memory slab, int pack) {
        Real scale = Real.of(schedule.structure.rowScales()[row]);
        put(slab, VECTORS * schedule.positions[row] + pack, given.scaledBy(scale));
    }

    @Override
    public void sweep(ColumnFactors factors, Memory slab, int from, int to) {
        ColumnSchedule schedule = factors.schedule;
        lower(factors, slab, schedule.lowerStarts[from], schedule.lowerStarts[to]);
        upper(factors, slab, schedule.upperStarts[from], schedule.upperStarts[to]);
    }

    private void lower(ColumnFactors factors, Memory slab, int first, int end) {
        ColumnSchedule schedule = factors.schedule;
        for (int p = first; p < end; p++) {
            subtract(slab, schedule.lowerRows[p], factors.entries, p, schedule.lowerColumns[p]);
        }
    }

    private void upper(ColumnFactors factors, Memory slab, int first, int end) {
        ColumnSchedule schedule = factors.schedule;
        for (int next = end; next > first; next--) {
            int p = next - 1;
            subtract(slab, schedule.upperRows[p], factors.entries, schedule.upperOffset + p, schedule.upperColumns[p]);
        }
    }

    /** All loads come before the stores, which might otherwise have to be waited for. */
    @Inline
    private static void subtract(Memory slab, int row, Memory entries, int index, int column) {
        int target = VECTORS * row;
        int source = VECTORS * column;
        Value entry = Value.broadcast(entries, index);
        Value x0 = Packs.eliminate(at(slab, target), entry, at(slab, source));
        Value x1 = Packs.eliminate(at(slab, target + 1), entry, at(slab, source + 1));
        Value x2 = Packs.eliminate(at(slab, target + 2), entry, at(slab, source + 2));
        Value x3 = Packs.eliminate(at(slab, target + 3), entry, at(slab, source + 3));
        put(slab, target, x0);
        put(slab, target + 1, x1);
        put(slab, target + 2, x2);
        put(slab, target + 3, x3);
    }

    @Override
    public void store(ColumnFactors factors, Memory slab, Memory tile, Memory x, long offset, Layout layout) {
        int order = factors.schedule.order;
        int[] positions = factors.schedule.columnPositions();
        for (int from = 0; from < order; from += TILE) {
            int count = Math.min(order - from, TILE);
            divide(slab, factors.pivots, positions, from, count, tile);
            for (int column = 0; column < VECTORS * Value.lanes(); column++) {
                long start = offset + column * layout.leadingDimension() + from * layout.increment();
                storeColumn(tile, column, count, x, start, layout.increment());
            }
        }
    }

    private void divide(Memory slab, Memory pivots, int[] positions, int from, int count, Memory tile) {
        for (int i = 0; i < count; i++) {
            int row = positions[from + i];
            Value pivot = Value.broadcast(pivots, row);
            put(tile, VECTORS * i, at(slab, VECTORS * row).dividedBy(pivot));
            put(tile, VECTORS * i + 1, at(slab, VECTORS * row + 1).dividedBy(pivot));
            put(tile, VECTORS * i + 2, at(slab, VECTORS * row + 2).dividedBy(pivot));
            put(tile, VECTORS * i + 3, at(slab, VECTORS * row + 3).dividedBy(pivot));
        }
    }

    private void storeColumn(Memory tile, int column, int count, Memory x, long start, long increment) {
        Lanes.copyOut(tile, column / Value.lanes(), VECTORS, column % Value.lanes(), count, x, start, increment);
    }
}
