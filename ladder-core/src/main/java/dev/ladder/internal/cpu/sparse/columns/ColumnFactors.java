package dev.ladder.internal.cpu.sparse.columns;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.EntryList;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.cpu.sparse.ProductKernel;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Interrupts;
import java.util.BitSet;

/**
 * Factors in compressed columns, for little fill: one matrix, or one in each lane. They are L Ũ D, or L D Lᴴ, with unit
 * triangles. Dividing U's columns by their pivots makes a solve one flat list of multiply-subtracts.
 */
public class ColumnFactors implements NumericFactors {
    /** Short calls let compiled code take over sooner. */
    private static final int MOST_COLUMNS_PER_CALL = 64;

    /** Each entry takes tens of operations. */
    private static final long LEAST_LONG_ENTRIES = Interrupts.LONG_WORK / 16;

    public final ColumnIndices indices;
    public final Memory entries;
    public final Memory pivots;

    /** A real for each lane, and room for another. */
    public final Memory instabilities;

    public final boolean perLane;

    protected final ElementType<?> type;
    protected final int lanes;
    protected final Cpu cpu;
    private final BitSet stale = new BitSet(0);

    public ColumnFactors(Cpu cpu, ElementType<?> type, ColumnIndices indices, int lanes) {
        this.cpu = cpu;
        this.type = type;
        this.indices = indices;
        this.lanes = lanes;
        perLane = lanes > 1;
        entries = Scratch.newMemory(type, indices.storedEntries() * lanes);
        pivots = Scratch.newMemory(type, (long) indices.order * lanes);
        instabilities = Scratch.newMemory(type, 2L * lanes);
    }

    @Override
    public int[] rowOrder() {
        return indices.structure.rowOrder();
    }

    @Override
    public int[] columnOrder() {
        return indices.structure.columnOrder();
    }

    @Override
    public long entries() {
        return indices.storedEntries() + indices.order;
    }

    @Override
    public void factor(Memory values) {
        factor(values, (_, _) -> {});
    }

    @Override
    public void factor(Memory values, Progress progress) {
        Reals.clear(instabilities, lanes);
        Scratch scratch = cpu.borrow();
        try {
            if (indices.hermitian) {
                cholesky(values, progress, scratch);
            } else {
                lu(values, progress, scratch);
            }
        } finally {
            cpu.giveBack(scratch);
        }
    }

    @Override
    public final void factorDependents(Memory values, BitSet changedRows, BitSet changedColumns) {
        int[] positions = indices.columnPositions();
        stale.clear();
        for (int j = changedColumns.nextSetBit(0); j >= 0; j = changedColumns.nextSetBit(j + 1)) {
            stale.set(positions[j]);
        }
        indices.route(false).down().extend(stale, 0, indices.order);
        Reals.clear(instabilities, lanes);
        Scratch scratch = cpu.borrow();
        try {
            if (indices.hermitian) {
                choleskyAt(values, stale, scratch);
            } else {
                luAt(values, stale, scratch);
            }
        } finally {
            cpu.giveBack(scratch);
        }
    }

    /** Computes at least these columns of the LU factors. */
    protected void luAt(Memory values, BitSet columns, Scratch scratch) {
        luAt(values, columns, zeros(scratch), 0, indices.order);
    }

    /** Computes those of them that lie in a range. */
    protected final void luAt(Memory values, BitSet columns, Memory dense, int from, int to) {
        for (int j = columns.nextSetBit(from); j >= 0 && j < to; j = columns.nextSetBit(j + 1)) {
            answerInterrupt(Thread.currentThread());
            luColumns(values, dense, instabilities, j, j + 1);
        }
    }

    private void choleskyAt(Memory values, BitSet columns, Scratch scratch) {
        ColumnKernel kernel = ColumnKernel.VARIANTS.withLanes(lanes, type, true);
        Memory dense = zeros(scratch);
        int[] cursors = scratch.ints(0, indices.order);
        int[] starts = indices.lowerStarts;
        System.arraycopy(starts, 0, cursors, 0, indices.order);
        for (int j = columns.nextSetBit(0); j >= 0; j = columns.nextSetBit(j + 1)) {
            answerInterrupt(Thread.currentThread());
            for (int p = indices.upperStarts[j]; p < indices.upperStarts[j + 1]; p++) {
                int k = indices.upperRows[p];
                while (indices.lowerRows[cursors[k]] < j) {
                    cursors[k]++;
                }
            }
            kernel.cholesky(this, values, dense, cursors, j, j + 1);
        }
    }

    /** Computes every column of the LU factors. */
    protected void lu(Memory values, Progress progress, Scratch scratch) {
        Memory dense = zeros(scratch);
        for (int from = 0; from < indices.order; from += MOST_COLUMNS_PER_CALL) {
            int to = Math.min(indices.order, from + MOST_COLUMNS_PER_CALL);
            answerInterrupt(Thread.currentThread());
            luColumns(values, dense, instabilities, from, to);
            progress.finished(from, to);
        }
    }

    /** Computes some of them, in a dense column of {@link #zeros}, with a gauge like {@link #instabilities}. */
    protected final void luColumns(Memory values, Memory dense, Memory gauge, int from, int to) {
        ColumnKernel.VARIANTS.withLanes(lanes, type, true).lu(this, values, dense, gauge, from, to);
    }

    protected final void answerInterrupt(Thread caller) {
        if (indices.storedEntries() > LEAST_LONG_ENTRIES) {
            Interrupts.check(caller);
        }
    }

    private void cholesky(Memory values, Progress progress, Scratch scratch) {
        ColumnKernel kernel = ColumnKernel.VARIANTS.withLanes(lanes, type, true);
        int order = indices.order;
        Memory dense = zeros(scratch);
        int[] cursors = scratch.ints(0, order);
        System.arraycopy(indices.lowerStarts, 0, cursors, 0, order);
        for (int from = 0; from < order; from += MOST_COLUMNS_PER_CALL) {
            int to = Math.min(order, from + MOST_COLUMNS_PER_CALL);
            answerInterrupt(Thread.currentThread());
            kernel.cholesky(this, values, dense, cursors, from, to);
            progress.finished(from, to);
        }
    }

    protected final Memory zeros(Scratch scratch) {
        Memory memory = scratch.scalars(0, type, (long) indices.order * lanes);
        Reals.clear(memory, indices.order * lanes * type.parts());
        return memory;
    }

    @Override
    public double instability(int lane) {
        return Reals.get(instabilities, lane);
    }

    @Override
    public int breakdown() {
        for (int column = 0; column < indices.order; column++) {
            double pivot = Reals.get(pivots, column * type.parts());
            if (!(pivot > 0 && Double.isFinite(pivot))) {
                return column;
            }
        }
        throw new IllegalStateException("no pivot failed");
    }

    @Override
    public void solve(Memory x, int width, boolean transposed) {
        ProductKernel products = ProductKernel.VARIANTS.withLanes(width, type, true);
        int[] starts = indices.sweepStarts;
        if (indices.hermitian) {
            products.lower(indices.lower, entries, perLane, x, 0, indices.order);
            divide(products, x);
            products.lowerTransposed(indices.lower, entries, perLane, x, 0, indices.order);
        } else if (transposed) {
            divide(products, x);
            for (int sweep = 0; sweep + 1 < starts.length; sweep++) {
                products.upperTransposed(indices.upper, entries, perLane, x, starts[sweep], starts[sweep + 1]);
                products.lowerTransposed(indices.lower, entries, perLane, x, starts[sweep], starts[sweep + 1]);
            }
        } else {
            for (int sweep = starts.length - 2; sweep >= 0; sweep--) {
                products.lower(indices.lower, entries, perLane, x, starts[sweep], starts[sweep + 1]);
                products.upper(indices.upper, entries, perLane, x, starts[sweep], starts[sweep + 1]);
            }
            divide(products, x);
        }
    }

    private void divide(ProductKernel products, Memory x) {
        products.divide(pivots, perLane, x, 0, indices.order);
    }

    /** Copies one lane's factors to a lane of others with the same indices. */
    public void copyLane(int lane, ColumnFactors target, int targetLane) {
        int stored = (int) indices.storedEntries() * type.parts();
        Reals.copyLane(entries, lanes, lane, target.entries, target.lanes, targetLane, stored);
        Reals.copyLane(pivots, lanes, lane, target.pivots, target.lanes, targetLane, indices.order * type.parts());
    }

    @Override
    public Memory pivots() {
        return pivots;
    }

    @Override
    public int longestChain() {
        // A chain runs through entries of L, and reaches each of their rows.
        int[] lengths = new int[indices.order];
        int longest = 0;
        for (int from = 0; from < lengths.length; from = EntryList.callEnd(from, lengths.length)) {
            longest = Math.max(longest, extendChains(from, EntryList.callEnd(from, lengths.length), lengths));
        }
        return lengths.length == 0 ? 0 : longest + 1;
    }

    private int extendChains(int from, int to, int[] lengths) {
        EntryList lower = indices.lower;
        int page = EntryList.page(from);
        int longest = 0;
        for (int p = lower.starts[from], end = lower.starts[to]; p < end; p++) {
            int length = lengths[page | lower.columns[p]] + 1;
            lengths[lower.rows[p]] = Math.max(lengths[lower.rows[p]], length);
            longest = Math.max(longest, length);
        }
        return longest;
    }
}
