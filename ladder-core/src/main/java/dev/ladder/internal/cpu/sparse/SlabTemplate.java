package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Transposition;
import dev.ladder.internal.memory.Memory;
import java.lang.foreign.MemorySegment;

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
        long reals = (long) Value.lanes() * Value.parts();
        long width = slab.vectors * reals;
        for (int i = from; i < to; i++) {
            Real scale = Real.of(scales[i]);
            long step = i * increment * Value.parts();
            long index = width * schedule.positions[i] + pack * reals;
            Lanes.reals(slab.x, first, stride, step).times(scale).storeNative(slab.packs, index);
            Lanes.reals(slab.x, second, stride, step).times(scale).storeNative(slab.packs, index + Value.lanes());
        }
    }

    @Override
    public void lower(ColumnFactors factors, Slab slab, int from, int to) {
        int first = factors.schedule.lowerStarts[from];
        int end = factors.schedule.lowerStarts[to];
        if (slab.vectors == 2) {
            lowerTwo(factors, slab.packs, first, end);
        } else {
            lowerFour(factors, slab.packs, first, end);
        }
    }

    private void lowerTwo(ColumnFactors factors, MemorySegment packs, int first, int end) {
        lowerEntries(factors, packs, 2, first, end);
    }

    private void lowerFour(ColumnFactors factors, MemorySegment packs, int first, int end) {
        lowerEntries(factors, packs, 4, first, end);
    }

    @Inline
    private static void lowerEntries(ColumnFactors factors, MemorySegment packs, int vectors, int first, int end) {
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
        if (slab.vectors == 2) {
            upperTwo(factors, slab.packs, first, end);
        } else {
            upperFour(factors, slab.packs, first, end);
        }
    }

    private void upperTwo(ColumnFactors factors, MemorySegment packs, int first, int end) {
        upperEntries(factors, packs, 2, first, end);
    }

    private void upperFour(ColumnFactors factors, MemorySegment packs, int first, int end) {
        upperEntries(factors, packs, 4, first, end);
    }

    @Inline
    private static void upperEntries(ColumnFactors factors, MemorySegment packs, int vectors, int first, int end) {
        ColumnSchedule schedule = factors.schedule;
        for (int next = end; next > first; next--) {
            int p = next - 1;
            int index = schedule.upperOffset + p;
            Value entry = Value.broadcast(factors.entries, index);
            subtractRow(packs, vectors, schedule.upperRows[p], entry, schedule.upperColumns[p]);
        }
    }

    /** A slice of constant size has its bounds checked once, and the compiler does not allocate it. */
    @Inline
    private static MemorySegment row(MemorySegment packs, int vectors, int row) {
        long bytes = (long) vectors * Value.lanes() * Value.parts() * Real.bytes();
        return packs.asSlice(bytes * row, bytes);
    }

    private static void subtractRow(MemorySegment packs, int vectors, int row, Value entry, int column) {
        MemorySegment target = row(packs, vectors, row);
        MemorySegment source = row(packs, vectors, column);
        subtractPair(target, entry, source, 0);
        if (vectors > 2) {
            subtractPair(target, entry, source, 2);
        }
    }

    private static void subtractPair(MemorySegment target, Value entry, MemorySegment source, int pack) {
        Value first = Packs.eliminate(packAt(target, pack), entry, packAt(source, pack));
        Value second = Packs.eliminate(packAt(target, pack + 1), entry, packAt(source, pack + 1));
        putPack(target, pack, first);
        putPack(target, pack + 1, second);
    }

    private static Value packAt(MemorySegment packs, long pack) {
        long index = pack * Value.lanes() * Value.parts();
        Real re = Real.loadNative(packs, index);
        return Value.of(re, Value.parts() == 2 ? Real.loadNative(packs, index + Value.lanes()) : re);
    }

    private static void putPack(MemorySegment packs, long pack, Value value) {
        long index = pack * Value.lanes() * Value.parts();
        value.re().storeNative(packs, index);
        if (Value.parts() == 2) {
            value.im().storeNative(packs, index + Value.lanes());
        }
    }

    @Override
    public void store(ColumnFactors factors, Slab slab) {
        int order = factors.schedule.order;
        int[] positions = factors.schedule.columnPositions();
        int squared = 0;
        if (Value.lanes() == Transposition.LEAST_LANES && Value.parts() == 1 && slab.increment == 1) {
            squared = order & -Value.lanes();
            for (int from = 0; from < squared; from += ROWS_PER_VISIT) {
                int to = Math.min(squared - from, ROWS_PER_VISIT) + from;
                if (slab.vectors == 2) {
                    storeTwo(slab, factors.pivots, positions, from, to);
                } else {
                    storeFour(slab, factors.pivots, positions, from, to);
                }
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

    private void storeTwo(Slab slab, Memory pivots, int[] positions, int from, int to) {
        storeSquares(slab, 2, pivots, positions, from, to);
    }

    private void storeFour(Slab slab, Memory pivots, int[] positions, int from, int to) {
        storeSquares(slab, 4, pivots, positions, from, to);
    }

    /** A square of four real lanes is transposed in registers, and needs no tile. */
    @Inline
    private static void storeSquares(Slab slab, int vectors, Memory pivots, int[] positions, int from, int to) {
        Memory x = slab.x;
        long stride = slab.stride;
        for (int i = from; i < to; i += 4) {
            MemorySegment row0 = row(slab.packs, vectors, positions[i]);
            MemorySegment row1 = row(slab.packs, vectors, positions[i + 1]);
            MemorySegment row2 = row(slab.packs, vectors, positions[i + 2]);
            MemorySegment row3 = row(slab.packs, vectors, positions[i + 3]);
            Real pivot0 = Real.broadcast(pivots, positions[i]);
            Real pivot1 = Real.broadcast(pivots, positions[i + 1]);
            Real pivot2 = Real.broadcast(pivots, positions[i + 2]);
            Real pivot3 = Real.broadcast(pivots, positions[i + 3]);
            long start = slab.start + i;
            for (int pack = 0; pack < vectors; pack++) {
                Real a = packAt(row0, pack).re().dividedBy(pivot0);
                Real b = packAt(row1, pack).re().dividedBy(pivot1);
                Real c = packAt(row2, pack).re().dividedBy(pivot2);
                Real d = packAt(row3, pack).re().dividedBy(pivot3);
                Transposition.storeFour(a, b, c, d, x, start, stride, 2 * stride, 0);
                start += 4 * stride;
            }
        }
    }

    private void fillTile(Slab slab, Memory pivots, int[] positions, int from, int count) {
        int vectors = slab.vectors;
        for (int i = 0; i < count; i++) {
            int row = positions[from + i];
            Value pivot = Value.broadcast(pivots, row);
            for (int pack = 0; pack < vectors; pack++) {
                put(
                        slab.tile,
                        pack * count + i,
                        packAt(slab.packs, (long) vectors * row + pack).dividedBy(pivot));
            }
        }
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
