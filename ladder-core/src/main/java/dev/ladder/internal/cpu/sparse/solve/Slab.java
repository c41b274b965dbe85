package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.sparse.CsrAudit;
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
    private static final int ROWS_PER_VISIT = 256;

    /** Vectors of reals, of which a complex pack takes two. */
    private static final int MOST_VECTORS = 4;

    /** Rows enter and leave at random, so a larger slab loses in cache misses what it gains in the sweeps. */
    private static final long LARGEST_BYTES = 5 << 20;

    /** Row k is the packs from {@code vectors * k} on. Sweeps are a fifth faster where no pack straddles two lines. */
    MemorySegment packs = MemorySegment.NULL;

    int vectors;

    /** Some rows of two packs of the caller's columns: all of the first, then all of the second. */
    final Memory tile;

    /** For each column, |x|∞ as a real. */
    final Memory sizes;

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
        tile = Scratch.newMemory(type, 2L * ROWS_PER_VISIT * lanes);
        sizes = Scratch.newMemory(type, (long) MOST_VECTORS * lanes);
        kernel = SlabKernel.VARIANTS.withLanes(lanes, type, true);
    }

    /** Returns the columns of the best slab that has no more than these, or {@code lanes} if there is none. */
    static int columns(ElementType<?> type, int lanes, int order, int available) {
        long fitting = Math.max(2, LARGEST_BYTES / ((long) order * lanes * type.bytes()));
        int most = MOST_VECTORS / type.parts();
        return lanes * Integer.highestOneBit(Math.clamp(Math.min(available / lanes, fitting), 1, most));
    }

    /**
     * Solves for some columns, and checks them if it is given the rows of A, which must not be long. Returns those that
     * need a correction. They keep their right-hand sides.
     */
    long solve(
            FactoredMatrix matrix,
            MatrixLines.@Nullable Rows rows,
            Operand<?> x,
            int member,
            int first,
            int count,
            Scratch scratch) {
        ColumnFactors factors = (ColumnFactors) matrix.factors();
        ColumnIndices indices = factors.indices;
        int order = indices.order;
        vectors = count / lanes;
        packs = scratch.aligned((long) order * count * type.bytes());
        try {
            for (int from = 0; from < order; from += ROWS_PER_VISIT) {
                for (int pack = 0; pack < vectors; pack += 2) {
                    kernel.enter(indices, this, pack, from, loadTile(x, member, first + pack * lanes, from));
                }
            }
            substitute(factors);
            long failed = rows == null ? 0 : check(matrix.values(), factors, rows, x, member, first);
            int[] positions = indices.columnPositions();
            for (int from = 0; from < order; from += ROWS_PER_VISIT) {
                int length = Math.min(order - from, ROWS_PER_VISIT);
                for (int pack = 0; pack < vectors; pack++) {
                    if (rows == null) {
                        kernel.leaveDivided(factors.pivots, positions, this, pack, from, length);
                    } else {
                        kernel.leave(positions, this, pack, from, length);
                    }
                    view.aimAtColumns(cpu, x, member, first + pack * lanes);
                    view.store(from, length, tile, 0, ~failed >>> pack * lanes);
                }
            }
            return failed;
        } finally {
            view.release();
            packs = MemorySegment.NULL;
        }
    }

    /** Returns the number of rows. */
    private int loadTile(Operand<?> x, int member, int first, int from) {
        int length = Math.min(x.layout().rows() - from, ROWS_PER_VISIT);
        for (int pack = 0; pack < 2; pack++) {
            view.aimAtColumns(cpu, x, member, first + pack * lanes);
            view.load(from, length, tile, pack * length);
        }
        return length;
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

    private long check(
            MatrixValues values, ColumnFactors factors, MatrixLines.Rows rows, Operand<?> x, int member, int first) {
        int order = factors.indices.order;
        int[] positions = factors.indices.columnPositions();
        Reals.fill(sizes, 0, vectors * lanes, CsrAudit.leastNormal(type));
        for (int from = 0; from < order; from += ROWS_PER_VISIT) {
            for (int pack = 0; pack < vectors; pack += 2) {
                kernel.divide(factors.pivots, this, pack, from, Math.min(order - from, ROWS_PER_VISIT) + from);
            }
        }
        long failed = 0;
        for (int from = 0; from < order; from += ROWS_PER_VISIT) {
            for (int pack = 0; pack < vectors; pack += 2) {
                int length = loadTile(x, member, first + pack * lanes, from);
                failed |= kernel.check(values, rows, positions, this, pack, from, length) << pack * lanes;
            }
        }
        return failed;
    }
}
