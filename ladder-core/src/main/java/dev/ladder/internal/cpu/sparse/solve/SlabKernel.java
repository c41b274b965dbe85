package dev.ladder.internal.cpu.sparse.solve;

import static dev.ladder.internal.cpu.sparse.Packs.put;
import static dev.ladder.internal.cpu.sparse.columns.ColumnIndices.firstPageEnd;
import static dev.ladder.internal.cpu.sparse.columns.ColumnIndices.lastPageStart;
import static dev.ladder.internal.cpu.sparse.columns.ColumnIndices.page;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.Lanes;
import dev.ladder.internal.cpu.sparse.Packs;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.memory.Memory;
import java.lang.foreign.MemorySegment;

/**
 * The steps of a {@link Slab}'s solve.
 *
 * <p>Each right-hand side is rounded as {@link ColumnSolveKernel} rounds it. Each width has sweeps of its own, to be
 * unrolled.
 */
@Template(anyMemory = true)
final class SlabKernel {
    static final Variants<SlabKernel> VARIANTS = Variants.of(SlabKernel.class);

    /** Scales and permutes the caller's columns into the slab. */
    void load(ColumnIndices indices, Slab slab) {
        for (int from = 0; from < indices.order; from += Slab.ROWS_PER_VISIT) {
            int to = Math.min(indices.order - from, Slab.ROWS_PER_VISIT) + from;
            for (int pack = 0; pack < slab.vectors; pack += 2 / Value.parts()) {
                if (slab.increment == 1) {
                    loadColumns(indices, slab, pack, from, to);
                } else {
                    loadSpaced(indices, slab, pack, from, to);
                }
            }
        }
    }

    /** A constant increment lets the compiler take the bounds checks out of the loop. */
    private void loadColumns(ColumnIndices indices, Slab slab, int pack, int from, int to) {
        loadPair(indices, slab, pack, from, to, 1);
    }

    private void loadSpaced(ColumnIndices indices, Slab slab, int pack, int from, int to) {
        loadPair(indices, slab, pack, from, to, slab.increment);
    }

    /** Loads two vectors of reals in each row: two real packs, or the parts of a complex one. */
    @Inline
    private static void loadPair(ColumnIndices indices, Slab slab, int pack, int from, int to, long increment) {
        double[] scales = indices.structure.rowScales();
        long stride = slab.stride * Value.parts();
        long first = slab.start * Value.parts() + stride * pack * Value.lanes();
        long second = first + (Value.parts() == 2 ? 1 : stride * Value.lanes());
        long reals = (long) Value.lanes() * Value.parts();
        long width = slab.vectors * reals;
        for (int i = from; i < to; i++) {
            Real scale = Real.of(scales[i]);
            long step = i * increment * Value.parts();
            long index = width * indices.positions[i] + pack * reals;
            Lanes.reals(slab.x, first, stride, step).times(scale).storeNative(slab.packs, index);
            Lanes.reals(slab.x, second, stride, step).times(scale).storeNative(slab.packs, index + Value.lanes());
        }
    }

    /** Solves with L's columns {@code from} to {@code to - 1}. */
    void lower(ColumnFactors factors, Slab slab, int from, int to) {
        for (int first = from; first < to; first = firstPageEnd(first, to)) {
            if (slab.vectors == 2) {
                lowerTwo(factors, slab.packs, first, firstPageEnd(first, to));
            } else {
                lowerFour(factors, slab.packs, first, firstPageEnd(first, to));
            }
        }
    }

    private void lowerTwo(ColumnFactors factors, MemorySegment packs, int from, int to) {
        lowerEntries(factors, packs, 2, from, to);
    }

    private void lowerFour(ColumnFactors factors, MemorySegment packs, int from, int to) {
        lowerEntries(factors, packs, 4, from, to);
    }

    @Inline
    private static void lowerEntries(ColumnFactors factors, MemorySegment packs, int vectors, int from, int to) {
        ColumnIndices indices = factors.indices;
        int page = page(from);
        for (int p = indices.lowerStarts[from], end = indices.lowerStarts[to]; p < end; p++) {
            Value entry = Value.broadcast(factors.entries, p);
            subtractRow(packs, vectors, indices.lowerRows[p], entry, page | indices.lowerColumns[p]);
        }
    }

    /** Solves with those of Ũ. */
    void upper(ColumnFactors factors, Slab slab, int from, int to) {
        for (int end = to; end > from; end = lastPageStart(from, end)) {
            if (slab.vectors == 2) {
                upperTwo(factors, slab.packs, lastPageStart(from, end), end);
            } else {
                upperFour(factors, slab.packs, lastPageStart(from, end), end);
            }
        }
    }

    private void upperTwo(ColumnFactors factors, MemorySegment packs, int from, int to) {
        upperEntries(factors, packs, 2, from, to);
    }

    private void upperFour(ColumnFactors factors, MemorySegment packs, int from, int to) {
        upperEntries(factors, packs, 4, from, to);
    }

    @Inline
    private static void upperEntries(ColumnFactors factors, MemorySegment packs, int vectors, int from, int to) {
        ColumnIndices indices = factors.indices;
        int page = page(from);
        for (int next = indices.upperStarts[to], first = indices.upperStarts[from]; next > first; next--) {
            int p = next - 1;
            int index = indices.upperOffset + p;
            Value entry = Value.broadcast(factors.entries, index);
            subtractRow(packs, vectors, indices.upperRows[p], entry, page | indices.upperColumns[p]);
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

    /** Divides by the pivots, and permutes into the caller's columns. */
    void store(ColumnFactors factors, Slab slab) {
        int order = factors.indices.order;
        int[] positions = factors.indices.columnPositions();
        for (int from = 0; from < order; from += Slab.ROWS_PER_VISIT) {
            int count = Math.min(order - from, Slab.ROWS_PER_VISIT);
            if (slab.vectors == 2) {
                divideTwo(slab, factors.pivots, positions, from, count);
            } else {
                divideFour(slab, factors.pivots, positions, from, count);
            }
            slab.storeTile(from, count);
        }
    }

    private void divideTwo(Slab slab, Memory pivots, int[] positions, int from, int count) {
        divideRows(slab, 2, pivots, positions, from, count);
    }

    private void divideFour(Slab slab, Memory pivots, int[] positions, int from, int count) {
        divideRows(slab, 4, pivots, positions, from, count);
    }

    /** Fills the tile with rows of X: the first pack of every row, then the second, and so on. */
    @Inline
    private static void divideRows(Slab slab, int vectors, Memory pivots, int[] positions, int from, int count) {
        for (int i = 0; i < count; i++) {
            Value pivot = Value.broadcast(pivots, positions[from + i]);
            MemorySegment row = row(slab.packs, vectors, positions[from + i]);
            put(slab.tile, i, packAt(row, 0).dividedBy(pivot));
            put(slab.tile, count + i, packAt(row, 1).dividedBy(pivot));
            if (Value.parts() == 1 && vectors > 2) {
                put(slab.tile, 2 * count + i, packAt(row, 2).dividedBy(pivot));
                put(slab.tile, 3 * count + i, packAt(row, 3).dividedBy(pivot));
            }
        }
    }
}
