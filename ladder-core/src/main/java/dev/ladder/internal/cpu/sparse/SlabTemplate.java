package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Transposition;
import dev.ladder.internal.memory.Memory;

/** Each right-hand side is rounded as {@link SweepTemplate} rounds it. Each width has sweeps of its own, to be unrolled. */
final class SlabTemplate implements SlabKernel {
    /** Few columns are read at a time, for this many rows: many with a stride of 2^k would evict one another. */
    private static final int ROWS_PER_VISIT = 512;

    @Override
    public void load(ColumnSchedule schedule, Slab slab) {
        for (int from = 0; from < schedule.order; from += ROWS_PER_VISIT) {
            int to = Math.min(schedule.order - from, ROWS_PER_VISIT) + from;
            for (int pack = 0; pack < slab.vectors; pack += 2 / Value.parts()) {
                if (slab.increment == 1) {
                    loadColumns(schedule, slab, pack, from, to);
                } else {
                    loadSpaced(schedule, slab, pack, from, to);
                }
            }
        }
    }

    /** A constant increment lets the compiler take the bounds checks out of the loop. */
    private void loadColumns(ColumnSchedule schedule, Slab slab, int pack, int from, int to) {
        loadPair(schedule, slab, pack, from, to, 1);
    }

    private void loadSpaced(ColumnSchedule schedule, Slab slab, int pack, int from, int to) {
        loadPair(schedule, slab, pack, from, to, slab.increment);
    }

    /** Loads two vectors of reals in each row: two real packs, or the parts of a complex one. */
    @Inline
    private static void loadPair(ColumnSchedule schedule, Slab slab, int pack, int from, int to, long increment) {
        double[] scales = schedule.structure.rowScales();
        long stride = slab.stride * Value.parts();
        long first = slab.start * Value.parts() + stride * pack * Value.lanes();
        long second = first + (Value.parts() == 2 ? 1 : stride * Value.lanes());
        int reals = Value.lanes() * Value.parts();
        int width = slab.vectors * reals;
        for (int i = from; i < to; i++) {
            Real scale = Real.of(scales[i]);
            long step = i * increment * Value.parts();
            int index = width * schedule.positions[i] + pack * reals;
            int next = index + Value.lanes();
            Lanes.reals(slab.x, first, stride, step).times(scale).store(slab.packs, index);
            Lanes.reals(slab.x, second, stride, step).times(scale).store(slab.packs, next);
        }
    }

    @Override
    public void lower(ColumnFactors factors, Slab slab, int from, int to) {
        int first = factors.schedule.lowerStarts[from];
        int end = factors.schedule.lowerStarts[to];
        switch (slab.vectors) {
            case 2 -> lowerTwo(factors, slab.packs, first, end);
            case 4 -> lowerFour(factors, slab.packs, first, end);
            default -> lowerEight(factors, slab.packs, first, end);
        }
    }

    private void lowerTwo(ColumnFactors factors, Memory packs, int first, int end) {
        lowerEntries(factors, packs, 2, first, end);
    }

    private void lowerFour(ColumnFactors factors, Memory packs, int first, int end) {
        lowerEntries(factors, packs, 4, first, end);
    }

    private void lowerEight(ColumnFactors factors, Memory packs, int first, int end) {
        lowerEntries(factors, packs, 8, first, end);
    }

    @Inline
    private static void lowerEntries(ColumnFactors factors, Memory packs, int vectors, int first, int end) {
        ColumnSchedule schedule = factors.schedule;
        for (int p = first; p < end; p++) {
            Value entry = Value.broadcast(factors.entries, p);
            subtractRow(packs, vectors, schedule.lowerRows[p], entry, schedule.lowerColumns[p]);
        }
    }

    @Override
    public void upper(ColumnFactors factors, Slab slab, int from, int to) {
        int first = factors.schedule.upperStarts[from];
        int end = factors.schedule.upperStarts[to];
        switch (slab.vectors) {
            case 2 -> upperTwo(factors, slab.packs, first, end);
            case 4 -> upperFour(factors, slab.packs, first, end);
            default -> upperEight(factors, slab.packs, first, end);
        }
    }

    private void upperTwo(ColumnFactors factors, Memory packs, int first, int end) {
        upperEntries(factors, packs, 2, first, end);
    }

    private void upperFour(ColumnFactors factors, Memory packs, int first, int end) {
        upperEntries(factors, packs, 4, first, end);
    }

    private void upperEight(ColumnFactors factors, Memory packs, int first, int end) {
        upperEntries(factors, packs, 8, first, end);
    }

    @Inline
    private static void upperEntries(ColumnFactors factors, Memory packs, int vectors, int first, int end) {
        ColumnSchedule schedule = factors.schedule;
        for (int next = end; next > first; next--) {
            int p = next - 1;
            int index = schedule.upperOffset + p;
            Value entry = Value.broadcast(factors.entries, index);
            subtractRow(packs, vectors, schedule.upperRows[p], entry, schedule.upperColumns[p]);
        }
    }

    private static void subtractRow(Memory packs, int vectors, int row, Value entry, int column) {
        int target = vectors * row;
        int source = vectors * column;
        subtractPair(packs, target, entry, source);
        if (vectors > 2) {
            subtractPair(packs, target + 2, entry, source + 2);
        }
        if (vectors > 4) {
            subtractPair(packs, target + 4, entry, source + 4);
            subtractPair(packs, target + 6, entry, source + 6);
        }
    }

    private static void subtractPair(Memory packs, int target, Value entry, int source) {
        Value first = Packs.eliminate(at(packs, target), entry, at(packs, source));
        Value second = Packs.eliminate(at(packs, target + 1), entry, at(packs, source + 1));
        put(packs, target, first);
        put(packs, target + 1, second);
    }

    @Override
    public void store(ColumnFactors factors, Slab slab) {
        int order = factors.schedule.order;
        int[] positions = factors.schedule.columnPositions();
        int squared = 0;
        if (Value.lanes() == Transposition.LEAST_LANES && Value.parts() == 1 && slab.increment == 1) {
            squared = order & -Value.lanes();
            for (int from = 0; from < squared; from += ROWS_PER_VISIT) {
                storeSquares(slab, factors.pivots, positions, from, Math.min(squared - from, ROWS_PER_VISIT) + from);
            }
        }
        int rowsPerTile = Slab.PACKS_PER_TILE / slab.vectors;
        for (int from = squared; from < order; from += rowsPerTile) {
            int count = Math.min(order - from, rowsPerTile);
            fillTile(slab, factors.pivots, positions, from, count);
            for (int column = 0; column < slab.vectors * Value.lanes(); column++) {
                storeColumn(slab, column, from, count);
            }
        }
    }

    /** A square of four real lanes is transposed in registers, and needs no tile. */
    private void storeSquares(Slab slab, Memory pivots, int[] positions, int from, int to) {
        Memory x = slab.x;
        Memory packs = slab.packs;
        long stride = slab.stride;
        int vectors = slab.vectors;
        for (int i = from; i < to; i += 4) {
            long start = slab.start + i;
            for (int pack = 0; pack < vectors; pack++) {
                Real a = solved(packs, vectors, pivots, positions[i], pack).re();
                Real b = solved(packs, vectors, pivots, positions[i + 1], pack).re();
                Real c = solved(packs, vectors, pivots, positions[i + 2], pack).re();
                Real d = solved(packs, vectors, pivots, positions[i + 3], pack).re();
                Transposition.storeFour(a, b, c, d, x, start, stride, 2 * stride);
                start += 4 * stride;
            }
        }
    }

    private void fillTile(Slab slab, Memory pivots, int[] positions, int from, int count) {
        int vectors = slab.vectors;
        for (int i = 0; i < count; i++) {
            for (int pack = 0; pack < vectors; pack++) {
                put(slab.tile, pack * count + i, solved(slab.packs, vectors, pivots, positions[from + i], pack));
            }
        }
    }

    private static Value solved(Memory packs, int vectors, Memory pivots, int row, int pack) {
        return at(packs, vectors * row + pack).dividedBy(Value.broadcast(pivots, row));
    }

    private void storeColumn(Slab slab, int column, int from, int count) {
        long start = slab.start + column * slab.stride + from * slab.increment;
        Lanes.copyOut(
                slab.tile,
                column / Value.lanes() * count,
                column % Value.lanes(),
                count,
                slab.x,
                start,
                slab.increment);
    }
}
