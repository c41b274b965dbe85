package dev.ladder.internal.cpu.sparse.solve;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.eliminate;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.backend.sparse.CsrAudit;
import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.EntryList;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.Packs;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.memory.Memory;
import java.lang.foreign.MemorySegment;

/**
 * The steps of a {@link Slab}'s solve. Each right-hand side is rounded as {@link Solver} rounds it. Each width has sweeps
 * of its own, to be unrolled. Other steps take two packs of a row at a time, from {@code pack} on.
 */
@Template
final class SlabKernel {
    static final Variants<SlabKernel> VARIANTS = Variants.of(SlabKernel.class);

    /** Scales and permutes the tile's rows into the slab. */
    void enter(ColumnIndices indices, Slab slab, int pack, int from, int length) {
        double[] scales = indices.structure.rowScales();
        for (int i = 0; i < length; i++) {
            Real scale = Real.of(scales[from + i]);
            MemorySegment pair = part(slab, indices.positions[from + i], pack, 2);
            putPack(pair, 0, at(slab.tile, i).scaledBy(scale));
            putPack(pair, 1, at(slab.tile, length + i).scaledBy(scale));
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

    /** Divides rows by their pivots, and raises the sizes to theirs. */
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

    /** Returns the columns with too large a backward error in the rows whose right-hand sides the tile holds. */
    long check(MatrixValues matrix, MatrixLines.Rows rows, int[] positions, Slab slab, int pack, int from, int length) {
        Real tiny = Real.of(CsrAudit.leastNormal(matrix.type()));
        Real huge = Real.of(2).dividedBy(tiny);
        Real error = Real.of(Solver.SUFFICIENT * matrix.type().epsilon());
        int index = pack * Value.lanes();
        Real firstSize = Real.load(slab.sizes, index);
        Real secondSize = Real.load(slab.sizes, index + Value.lanes());
        int[] starts = rows.starts();
        int[] slots = rows.slots();
        int[] columns = rows.columns();
        long failed = 0;
        for (int i = 0; i < length; i++) {
            Value first = at(slab.tile, i);
            Value second = at(slab.tile, length + i);
            Real norm = Real.of(0);
            for (int p = starts[from + i], end = starts[from + i + 1]; p < end; p++) {
                Value entry = Value.broadcast(matrix.packs, slots[p]);
                MemorySegment pair = part(slab, positions[columns[p]], pack, 2);
                first = eliminate(first, entry, packAt(pair, 0));
                second = eliminate(second, entry, packAt(pair, 1));
                norm = norm.plus(entry.magnitude());
            }
            Mask firstSound = first.magnitude()
                    .lessThan(error.times(ResidualKernel.size(norm, firstSize, at(slab.tile, i), tiny, huge)));
            Mask secondSound = second.magnitude()
                    .lessThan(
                            error.times(ResidualKernel.size(norm, secondSize, at(slab.tile, length + i), tiny, huge)));
            if (!firstSound.and(secondSound).all()) {
                failed |= firstSound.not().bits() | secondSound.not().bits() << Value.lanes();
            }
        }
        return failed;
    }

    /** Permutes rows of one pack into the tile. */
    void leave(int[] positions, Slab slab, int pack, int from, int length) {
        for (int i = 0; i < length; i++) {
            put(slab.tile, i, packAt(part(slab, positions[from + i], pack, 1), 0));
        }
    }

    /** The same, for rows that have yet to be divided by their pivots. */
    void leaveDivided(Memory pivots, int[] positions, Slab slab, int pack, int from, int length) {
        for (int i = 0; i < length; i++) {
            int k = positions[from + i];
            put(slab.tile, i, packAt(part(slab, k, pack, 1), 0).dividedBy(Value.broadcast(pivots, k)));
        }
    }
}
