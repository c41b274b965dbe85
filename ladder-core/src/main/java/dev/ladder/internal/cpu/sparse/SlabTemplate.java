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
    /** Rows move in tiles that stay in the first-level cache while each column passes. */
    private static final int TILE = 128;

    @Override
    public void load(ColumnSchedule schedule, Memory x, long offset, Layout layout, Memory slab) {
        for (int from = 0; from < schedule.order; from += TILE) {
            int to = Math.min(schedule.order - from, TILE) + from;
            for (int pack = 0; pack < VECTORS; pack++) {
                loadTile(schedule, from, to, x, start(offset, layout, pack), layout, slab, pack);
            }
        }
    }

    @Inline
    private static long start(long offset, Layout layout, int pack) {
        return offset + layout.leadingDimension() * pack * Value.lanes();
    }

    private void loadTile(
            ColumnSchedule schedule, int from, int to, Memory x, long start, Layout layout, Memory slab, int pack) {
        int[] positions = schedule.positions;
        double[] scales = schedule.structure.rowScales();
        long increment = layout.increment() * Value.parts();
        long stride = layout.leadingDimension() * Value.parts();
        long at = start * Value.parts() + from * increment;
        for (int i = from; i < to; i++, at += increment) {
            int target = (VECTORS * positions[i] + pack) * Value.lanes() * Value.parts();
            for (int real = 0; real < Value.lanes() * Value.parts(); real++) {
                int index = target + real;
                Real.write(slab, index, Real.read(x, at + source(real, stride)) * scales[i]);
            }
        }
    }

    /** Returns where in the caller's columns a pack's real belongs. */
    @Inline
    private static long source(int real, long stride) {
        return real % Value.lanes() * stride + real / Value.lanes();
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
            subtractColumn(
                    slab, j, schedule.upperRows, starts[j], starts[j + 1], factors.entries, schedule.upperOffset);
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
        for (int from = 0; from < schedule.order; from += TILE) {
            int to = Math.min(schedule.order - from, TILE) + from;
            for (int pack = 0; pack < VECTORS; pack++) {
                storeTile(positions, from, to, x, start(offset, layout, pack), layout, slab, pack);
            }
        }
    }

    private void storeTile(
            int[] positions, int from, int to, Memory x, long start, Layout layout, Memory slab, int pack) {
        long increment = layout.increment() * Value.parts();
        long stride = layout.leadingDimension() * Value.parts();
        long at = start * Value.parts() + from * increment;
        for (int i = from; i < to; i++, at += increment) {
            int first = (VECTORS * positions[i] + pack) * Value.lanes() * Value.parts();
            for (int real = 0; real < Value.lanes() * Value.parts(); real++) {
                int index = first + real;
                Real.write(x, at + source(real, stride), Real.read(slab, index));
            }
        }
    }
}
