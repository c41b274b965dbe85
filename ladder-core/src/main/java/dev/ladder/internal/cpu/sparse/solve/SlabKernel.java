package dev.ladder.internal.cpu.sparse.solve;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.EntryList;
import dev.ladder.internal.cpu.sparse.Packs;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.memory.Memory;
import java.lang.foreign.MemorySegment;

/**
 * The steps of a {@link Slab}'s solve. Each right-hand side is rounded as {@link Solver} rounds it. Each width has sweeps
 * of its own, to be unrolled.
 */
@Template
final class SlabKernel {
    static final Variants<SlabKernel> VARIANTS = Variants.of(SlabKernel.class);

    /** Scales and permutes the tile's rows into the slab. */
    void enter(ColumnIndices indices, Slab slab, int from, int length) {
        if (slab.vectors == 2) {
            enterTwo(indices, slab, from, length);
        } else {
            enterFour(indices, slab, from, length);
        }
    }

    private void enterTwo(ColumnIndices indices, Slab slab, int from, int length) {
        enterRows(indices, slab, 2, from, length);
    }

    private void enterFour(ColumnIndices indices, Slab slab, int from, int length) {
        enterRows(indices, slab, 4, from, length);
    }

    @Inline
    private static void enterRows(ColumnIndices indices, Slab slab, int vectors, int from, int length) {
        double[] scales = indices.structure.rowScales();
        MemorySegment packs = slab.packs;
        for (int i = 0; i < length; i++) {
            Real scale = Real.of(scales[from + i]);
            MemorySegment row = row(packs, vectors, indices.positions[from + i]);
            putPack(row, 0, at(slab.tile, i).scaledBy(scale));
            putPack(row, 1, at(slab.tile, length + i).scaledBy(scale));
            if (Value.parts() == 1 && vectors > 2) {
                putPack(row, 2, at(slab.tile, 2 * length + i).scaledBy(scale));
                putPack(row, 3, at(slab.tile, 3 * length + i).scaledBy(scale));
            }
        }
    }

    /** Copies them as they are. */
    void keep(Slab slab, int from, int length) {
        for (int pack = 0; pack < slab.vectors; pack++) {
            for (int i = 0; i < length; i++) {
                putPack(part(slab, from + i, pack, 1), 0, at(slab.tile, pack * length + i));
            }
        }
    }

    /** Solves with L's columns {@code from} to {@code to - 1}, which lie in one page. */
    void lower(ColumnFactors factors, Slab slab, int from, int to) {
        if (slab.vectors == 2) {
            lowerTwo(factors, slab.packs, from, to);
        } else {
            lowerFour(factors, slab.packs, from, to);
        }
    }

    /** Solves with those of Ũ. */
    void upper(ColumnFactors factors, Slab slab, int from, int to) {
        if (slab.vectors == 2) {
            upperTwo(factors, slab.packs, from, to);
        } else {
            upperFour(factors, slab.packs, from, to);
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
        int page = EntryList.page(from);
        for (int p = indices.lowerStarts[from], end = indices.lowerStarts[to]; p < end; p++) {
            Value entry = Value.broadcast(factors.entries, p);
            subtractRow(packs, vectors, indices.lowerRows[p], entry, page | indices.lower.columns[p]);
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
        int page = EntryList.page(from);
        for (int next = indices.upperStarts[to], first = indices.upperStarts[from]; next > first; next--) {
            int p = next - 1;
            int index = indices.upperOffset + p;
            Value entry = Value.broadcast(factors.entries, index);
            subtractRow(packs, vectors, indices.upperRows[p], entry, page | indices.upper.columns[p]);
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

    @Inline
    private static MemorySegment part(Slab slab, int row, int pack, int packs) {
        long bytes = (long) Value.lanes() * Value.parts() * Real.bytes();
        return slab.packs.asSlice(bytes * ((long) row * slab.vectors + pack), bytes * packs);
    }

    /** Divides two packs of some rows by their pivots, and raises the sizes to theirs. */
    void divide(Memory pivots, Slab slab, int pack, int from, int to) {
        int index = pack * Value.lanes();
        Real firstSize = Real.load(slab.sizes, index);
        Real secondSize = Real.load(slab.sizes, index + Value.lanes());
        for (int k = from; k < to; k++) {
            Value pivot = Value.broadcast(pivots, k);
            MemorySegment pair = part(slab, k, pack, 2);
            Value first = packAt(pair, 0).dividedBy(pivot);
            Value second = packAt(pair, 1).dividedBy(pivot);
            firstSize = firstSize.larger(first.magnitude());
            secondSize = secondSize.larger(second.magnitude());
            putPack(pair, 0, first);
            putPack(pair, 1, second);
        }
        firstSize.store(slab.sizes, index);
        secondSize.store(slab.sizes, index + Value.lanes());
    }

    /** Subtracts from the residual the product with some columns of A, which lie in one page. */
    void subtractProduct(EntryList list, Memory values, int[] positions, Slab slab, int from, int to) {
        if (slab.vectors == 2) {
            productTwo(list, values, positions, slab.packs, from, to);
        } else {
            productFour(list, values, positions, slab.packs, from, to);
        }
    }

    private void productTwo(EntryList list, Memory values, int[] positions, MemorySegment packs, int from, int to) {
        productEntries(list, values, positions, packs, 2, from, to);
    }

    private void productFour(EntryList list, Memory values, int[] positions, MemorySegment packs, int from, int to) {
        productEntries(list, values, positions, packs, 4, from, to);
    }

    @Inline
    private static void productEntries(
            EntryList list, Memory values, int[] positions, MemorySegment packs, int vectors, int from, int to) {
        int page = EntryList.page(from);
        for (int p = list.starts[from], end = list.starts[to]; p < end; p++) {
            subtractRow(
                    packs,
                    vectors,
                    positions.length + list.rows[p],
                    Value.broadcast(values, p),
                    positions[page | list.columns[p]]);
        }
    }

    /** As {@link ResidualKernel#unproven}, for one pack, with the norms of the rows in place of witnesses. */
    long unproven(Memory norms, double error, Slab slab, int pack, int order, int from, int to) {
        int index = pack * Value.lanes();
        Real allowed = Real.load(slab.sizes, index).times(Real.of(error));
        Real largest = Real.load(slab.residuals, index);
        long lanes = 0;
        for (int i = from; i < to; i++) {
            Real rest = packAt(part(slab, order + i, pack, 1), 0).magnitude();
            largest = largest.larger(rest);
            Real norm = Real.broadcast(norms, i);
            Mask small = rest.lessThan(allowed.times(norm)).and(norm.isFinite());
            if (!small.all()) {
                lanes |= small.not().bits();
            }
        }
        largest.store(slab.residuals, index);
        return lanes;
    }

    /** As {@link ResidualKernel#lanesOverTerms}, for one pack, after {@link #unproven} has found its residuals. */
    long overTerms(EntryList list, Memory values, int[] positions, double error, Slab slab, int pack) {
        int index = pack * Value.lanes();
        Real needed = Real.load(slab.residuals, index).dividedBy(Real.of(error));
        long left = -1L >>> (Long.SIZE - Value.lanes());
        for (int j = 0; j < positions.length && left != 0; j++) {
            Real size = packAt(part(slab, positions[j], pack, 1), 0).magnitude();
            for (int p = list.starts[j], end = list.starts[j + 1]; p < end; p++) {
                Mask small = Value.broadcast(values, p).magnitude().times(size).lessThan(needed);
                if (!small.all()) {
                    left &= small.bits();
                }
            }
        }
        return left;
    }

    /** Permutes rows into the tile. */
    void leave(Memory pivots, int[] positions, Slab slab, int from, int length) {
        takeRows(pivots, false, positions, slab, slab.vectors, from, length);
    }

    /** The same for rows that have yet to be divided by their pivots. */
    void leaveDivided(Memory pivots, int[] positions, Slab slab, int from, int length) {
        if (slab.vectors == 2) {
            leaveTwo(pivots, positions, slab, from, length);
        } else {
            leaveFour(pivots, positions, slab, from, length);
        }
    }

    private void leaveTwo(Memory pivots, int[] positions, Slab slab, int from, int length) {
        takeRows(pivots, true, positions, slab, 2, from, length);
    }

    private void leaveFour(Memory pivots, int[] positions, Slab slab, int from, int length) {
        takeRows(pivots, true, positions, slab, 4, from, length);
    }

    @Inline
    private static void takeRows(
            Memory pivots, boolean divides, int[] positions, Slab slab, int vectors, int from, int length) {
        MemorySegment packs = slab.packs;
        Memory tile = slab.tile;
        for (int i = 0; i < length; i++) {
            Value pivot = divides ? Value.broadcast(pivots, positions[from + i]) : Value.constant(1);
            MemorySegment row = row(packs, vectors, positions[from + i]);
            put(tile, i, quotient(packAt(row, 0), divides, pivot));
            put(tile, length + i, quotient(packAt(row, 1), divides, pivot));
            if (Value.parts() == 1 && vectors > 2) {
                put(tile, 2 * length + i, quotient(packAt(row, 2), divides, pivot));
                put(tile, 3 * length + i, quotient(packAt(row, 3), divides, pivot));
            }
        }
    }

    private static Value quotient(Value entry, boolean divides, Value pivot) {
        return divides ? entry.dividedBy(pivot) : entry;
    }
}
