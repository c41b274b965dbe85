package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.sparse.CsrAudit;
import dev.ladder.internal.backend.sparse.Refinement;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.EntryList;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.LaneView;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.memory.Memory;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Solves A X = B with the LU factors of one matrix, for 2 or 4 vectors of the caller's columns at once. Each index
 * and entry of the factors then serves all of them. One thread's work space.
 */
final class Slab {
    /** Few columns are copied at a time, for this many rows: many with a stride of 2^k would evict one another. */
    private static final int ROWS_PER_VISIT = 512;

    /** Vectors of reals, of which a complex pack takes two. */
    private static final int MOST_VECTORS = 4;

    /** Rows enter and leave at random, so a larger slab loses in cache misses what it gains in the sweeps. */
    private static final long LARGEST_BYTES = 5 << 20;

    /**
     * Row k is the packs from {@code vectors * k} on. Sweeps are a fifth faster where no pack straddles two lines. For a
     * check, as many rows of the residual follow, in the caller's order.
     */
    MemorySegment packs = MemorySegment.NULL;

    int vectors;

    /** Some rows of the caller's columns: the first pack of each, then the second, and so on. */
    final Memory tile;

    /** For each column, |x|∞ as a real. */
    final Memory sizes;

    /** For each column, |r|∞. */
    final Memory residuals;

    private final Cpu cpu;
    private final ElementType<?> type;
    private final int lanes;
    private final LaneView view;
    private final SlabKernel kernel;

    Slab(Cpu cpu, ElementType<?> type) {
        this.cpu = cpu;
        this.type = type;
        lanes = cpu.lanes(type);
        view = new LaneView(type, lanes);
        tile = Scratch.newMemory(type, (long) MOST_VECTORS * ROWS_PER_VISIT * lanes);
        sizes = Scratch.newMemory(type, (long) MOST_VECTORS * lanes);
        residuals = Scratch.newMemory(type, (long) MOST_VECTORS * lanes);
        kernel = SlabKernel.VARIANTS.withLanes(lanes, type, true);
    }

    /** Returns the columns of the best slab that has no more than these, or {@code lanes} if there is none. */
    static int columns(ElementType<?> type, int lanes, int order, boolean checked, int available) {
        long vectorBytes = (long) order * lanes * type.bytes();
        int most = MOST_VECTORS / type.parts();
        // A residual doubles the slab, and beats single vectors only while both are in the cache.
        if (checked && 2 * vectorBytes * most > LARGEST_BYTES / 2) {
            return lanes;
        }
        long fitting = Math.max(2, LARGEST_BYTES / vectorBytes);
        return lanes * Integer.highestOneBit(Math.clamp(Math.min(available / lanes, fitting), 1, most));
    }

    /**
     * Solves for some columns, and checks them if it is given the lines of A, whose rows must not be long. Returns those
     * that may need a correction. They keep their right-hand sides.
     */
    long solve(
            FactoredMatrix matrix,
            @Nullable MatrixLines lines,
            Operand<?> x,
            int member,
            int first,
            int count,
            Scratch scratch) {
        ColumnFactors factors = (ColumnFactors) matrix.factors();
        ColumnIndices indices = factors.indices;
        int order = indices.order;
        vectors = count / lanes;
        packs = scratch.aligned((lines == null ? 1L : 2L) * order * count * type.bytes());
        try {
            for (int from = 0; from < order; from += ROWS_PER_VISIT) {
                int length = Math.min(order - from, ROWS_PER_VISIT);
                for (int pack = 0; pack < vectors; pack++) {
                    view.aimAtColumns(cpu, x, member, first + pack * lanes);
                    view.load(from, length, tile, pack * length);
                }
                kernel.enter(indices, this, from, length);
                if (lines != null) {
                    kernel.keep(this, order + from, length);
                }
            }
            substitute(factors);
            long failed = lines == null ? 0 : check(matrix.values(), factors, lines.list(), scratch);
            int[] positions = indices.columnPositions();
            for (int from = 0; from < order; from += ROWS_PER_VISIT) {
                int length = Math.min(order - from, ROWS_PER_VISIT);
                if (lines == null) {
                    kernel.leaveDivided(factors.pivots, positions, this, from, length);
                } else {
                    kernel.leave(factors.pivots, positions, this, from, length);
                }
                for (int pack = 0; pack < vectors; pack++) {
                    view.aimAtColumns(cpu, x, member, first + pack * lanes);
                    view.store(from, length, tile, pack * length, ~failed >>> (pack * lanes));
                }
            }
            return failed;
        } finally {
            view.release();
            packs = MemorySegment.NULL;
        }
    }

    private void substitute(ColumnFactors factors) {
        int[] starts = factors.indices.sweepStarts;
        for (int sweep = starts.length - 1; sweep > 0; sweep--) {
            int from = starts[sweep - 1];
            int to = starts[sweep];
            for (int start = from; start < to; start = EntryList.callEnd(start, to)) {
                kernel.lower(factors, this, start, EntryList.callEnd(start, to));
            }
            for (int end = to; end > from; end = EntryList.callStart(from, end)) {
                kernel.upper(factors, this, EntryList.callStart(from, end), end);
            }
        }
    }

    private long check(MatrixValues values, ColumnFactors factors, EntryList list, Scratch scratch) {
        int order = factors.indices.order;
        int[] positions = factors.indices.columnPositions();
        Reals.fill(sizes, 0, vectors * lanes, CsrAudit.leastNormal(type));
        Reals.clear(residuals, vectors * lanes);
        Memory norms = scratch.scalars(0, type, order);
        Reals.clear(norms, order);
        for (int from = 0; from < order; from = EntryList.callEnd(from, order)) {
            int to = EntryList.callEnd(from, order);
            for (int pack = 0; pack < vectors; pack += 2) {
                kernel.divide(factors.pivots, this, pack, from, to);
            }
        }
        for (int from = 0; from < order; from = EntryList.callEnd(from, order)) {
            int to = EntryList.callEnd(from, order);
            kernel.subtractProduct(list, values.packs, positions, this, from, to);
            ResidualKernel.VARIANTS.scalar(type, true).addNorms(values, list, false, norms, from, to);
        }
        long failed = 0;
        double error = Refinement.SUFFICIENT * type.epsilon();
        for (int from = 0; from < order; from = EntryList.callEnd(from, order)) {
            for (int pack = 0; pack < vectors; pack++) {
                failed |= kernel.unproven(norms, error, this, pack, order, from, EntryList.callEnd(from, order))
                        << (pack * lanes);
            }
        }
        double share = Refinement.of(type, values.entries).termShare();
        for (int pack = 0; pack < vectors; pack++) {
            failed |= kernel.overTerms(list, values.packs, positions, share, this, pack) << (pack * lanes);
        }
        return failed;
    }
}
