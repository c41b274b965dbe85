package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Patch;
import dev.ladder.internal.memory.Memory;
import java.lang.foreign.MemorySegment;

/**
 * Solves A X = B with the LU factors of one matrix, for 2 or 4 vectors of the caller's columns at once. Each index
 * and entry of the factors then serves all of them. One thread's work space.
 */
final class Slab {
    /** Few columns are copied at a time, for this many rows: many with a stride of 2^k would evict one another. */
    static final int ROWS_PER_VISIT = 512;

    /** Vectors of reals, of which a complex pack takes two. */
    private static final int MOST_VECTORS = 4;

    /** Rows enter and leave at random, so a larger slab loses in cache misses what it gains in the sweeps. */
    private static final long LARGEST_BYTES = 5 << 20;

    /** Row k is the packs from {@code vectors * k} on. Sweeps are a fifth faster where no pack straddles two lines. */
    MemorySegment packs = MemorySegment.NULL;

    Memory tile;
    int vectors;

    /** The caller's memory, with the place and the strides of the slab's columns in it. */
    Memory x;

    long start;
    long increment;
    long stride;

    private final ElementType<?> type;
    private final int lanes;
    private final Memory nothing;
    private final LaneGroup pack;
    private final Patch rows = new Patch();
    private Lines lines;

    Slab(ElementType<?> type, int lanes) {
        this.type = type;
        this.lanes = lanes;
        nothing = Scratch.newMemory(type, 0);
        tile = nothing;
        x = nothing;
        pack = new LaneGroup(type, lanes, lanes);
        lines = Lines.of(nothing);
    }

    /** Returns the columns of the best slab that has no more than these, or {@code lanes} if there is none. */
    static int columns(ElementType<?> type, int lanes, int order, int available) {
        long fitting = Math.max(2, LARGEST_BYTES / ((long) order * lanes * type.bytes()));
        int most = MOST_VECTORS / type.parts();
        return lanes * Integer.highestOneBit(Math.clamp(Math.min(available / lanes, fitting), 1, most));
    }

    void solve(ColumnFactors factors, Operand<?> operand, int member, int firstColumn, int columns, Scratch scratch) {
        Layout layout = operand.layout();
        vectors = columns / lanes;
        packs = scratch.aligned((long) factors.indices.order * columns * type.bytes());
        tile = scratch.scalars(1, type, (long) Math.min(factors.indices.order, ROWS_PER_VISIT) * columns);
        x = Operands.memory(operand, member);
        increment = layout.increment();
        stride = layout.leadingDimension();
        start = operand.offset(member) + firstColumn * stride;
        lines = new Lines.Dealt(x, start, increment, stride, columns, 1);

        SlabKernel transfers = SlabKernel.VARIANTS.withLanes(lanes, type, x.isPlain());
        SlabKernel sweeps = SlabKernel.VARIANTS.withLanes(lanes, type, true);
        int[] starts = factors.indices.sweepStarts;
        transfers.load(factors.indices, this);
        for (int sweep = starts.length - 1; sweep > 0; sweep--) {
            sweeps.lower(factors, this, starts[sweep - 1], starts[sweep]);
            sweeps.upper(factors, this, starts[sweep - 1], starts[sweep]);
        }
        transfers.store(factors, this);
    }

    /** Writes the tile, which holds {@code count} rows of one pack after another, to the rows from {@code from} on. */
    void storeTile(int from, int count) {
        for (int k = 0; k < vectors; k++) {
            pack.moveTo(k * lanes, vectors * lanes);
            pack.store(lines, rows.from(from * increment, 0, 1, count).at(k * count * lanes, 0), tile, -1);
        }
    }

    /** Lets go of the caller's memory and of the scratch space. */
    void release() {
        packs = MemorySegment.NULL;
        tile = nothing;
        x = nothing;
        lines = Lines.of(nothing);
    }
}
