package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.factors.NumericFactors;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Factors in compressed columns, for little fill: one matrix, or one in each lane. They are L Ũ D, or L D Lᴴ, with unit
 * triangles. Dividing U's columns by their pivots makes a solve one flat list of multiply-subtracts.
 */
final class ColumnFactors implements NumericFactors {
    /** Short calls let compiled code take over sooner. */
    private static final int MOST_COLUMNS_PER_CALL = 256;

    final ColumnSchedule schedule;
    final Memory entries;
    final Memory pivots;

    /** A real for each lane. */
    final Memory instabilities;

    final boolean perLane;

    /** The lanes that are free to work within one matrix. */
    final int rowLanes;

    @Nullable
    SupernodeKernel alongRows;

    private final Cpu cpu;
    private final ElementType<?> type;
    private final int lanes;
    private Tape[] tapes = {};

    ColumnFactors(Cpu cpu, ElementType<?> type, ColumnSchedule schedule, int lanes) {
        this.cpu = cpu;
        this.type = type;
        this.schedule = schedule;
        this.lanes = lanes;
        perLane = lanes > 1;
        rowLanes = perLane ? 1 : cpu.lanes(type);
        entries = Scratch.newMemory(type, schedule.storedEntries() * lanes);
        pivots = Scratch.newMemory(type, (long) schedule.order * lanes);
        instabilities = Scratch.newMemory(type, lanes);
    }

    @Override
    public int[] rowOrder() {
        return schedule.structure.rowOrder();
    }

    @Override
    public int[] columnOrder() {
        return schedule.structure.columnOrder();
    }

    @Override
    public long entries() {
        return schedule.storedEntries() + schedule.order;
    }

    @Override
    public void expectRepeats() {
        tapes = schedule.tapes();
        alongRows = rowLanes > 1 ? SupernodeKernel.VARIANTS.withLanes(rowLanes, type, true) : null;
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
            if (schedule.hermitian) {
                cholesky(values, progress, scratch);
            } else {
                lu(values, progress, scratch);
            }
        } finally {
            cpu.giveBack(scratch);
        }
    }

    private void lu(Memory values, Progress progress, Scratch scratch) {
        Memory dense = null;
        int column = 0;
        int next = 0;
        while (column < schedule.order) {
            int taped = next < tapes.length ? tapes[next].from() : schedule.order;
            int from = column;
            if (column == taped) {
                play(tapes[next], values, scratch);
                column = tapes[next++].to();
            } else {
                dense = dense == null ? zeros(scratch, 0, schedule.order) : dense;
                int end = Math.min(taped, column + MOST_COLUMNS_PER_CALL);
                ColumnKernel.VARIANTS.withLanes(lanes, type, true).lu(this, values, dense, column, end);
                column = end;
            }
            progress.finished(from, column);
        }
    }

    private void play(Tape tape, Memory values, Scratch scratch) {
        TapeKernel kernel = TapeKernel.VARIANTS.withLanes(lanes, type, true);
        StripKernel stripKernel = StripKernel.VARIANTS.withLanes(lanes, type, true);
        PanelKernel panelKernel = PanelKernel.VARIANTS.withLanes(lanes, type, true);
        int places = (int) schedule.entriesOf(tape.from(), tape.to());
        Memory work = scratch.scalars(1, type, (long) places * lanes);
        Memory dense = scratch.scalars(2, type, (long) places + rowLanes);
        if (tape.loads().places().length == 0) {
            kernel.loadInOrder(tape.loads(), values, work);
        } else {
            Reals.clear(work, places * lanes * type.parts());
            kernel.load(tape.loads(), values, work);
        }
        int[] panels = tape.panels();
        int done = 0;
        int place = 0;
        for (int i = 0; i < panels.length; i += 3) {
            int column = panels[i + 2];
            if (done < panels[i] && column < tape.from()) {
                stripKernel.applyEarlier(tape.lists(), done, panels[i], entries, work);
            } else if (done < panels[i]) {
                stripKernel.applyOwn(tape.lists(), done, panels[i], place, work);
            }
            done = panels[i + 1];
            place = schedule.lowerStarts[column + 1] - schedule.lowerStarts[tape.from()];
            if (panels[i] < done) {
                panelKernel.apply(tape, i, this, work, dense);
            }
        }
        kernel.storeLower(tape, this, work, instabilities);
        kernel.finish(tape, this, values, work, instabilities);
    }

    private void cholesky(Memory values, Progress progress, Scratch scratch) {
        ColumnKernel kernel = ColumnKernel.VARIANTS.withLanes(lanes, type, true);
        int order = schedule.order;
        Memory dense = zeros(scratch, 0, order);
        int[] cursors = scratch.ints(0, order);
        System.arraycopy(schedule.lowerStarts, 0, cursors, 0, order);
        for (int from = 0; from < order; from += MOST_COLUMNS_PER_CALL) {
            int to = Math.min(order, from + MOST_COLUMNS_PER_CALL);
            kernel.cholesky(this, values, dense, cursors, from, to);
            progress.finished(from, to);
        }
    }

    private Memory zeros(Scratch scratch, int slot, int packs) {
        Memory memory = scratch.scalars(slot, type, (long) packs * lanes);
        Reals.clear(memory, packs * lanes * type.parts());
        return memory;
    }

    @Override
    public double instability(int lane) {
        return Reals.get(instabilities, lane);
    }

    @Override
    public int breakdown() {
        for (int column = 0; column < schedule.order; column++) {
            double pivot = Reals.get(pivots, column * type.parts());
            if (!(pivot > 0 && Double.isFinite(pivot))) {
                return column;
            }
        }
        throw new IllegalStateException("no pivot failed");
    }

    @Override
    public void solve(Memory x, int width, boolean transposed) {
        SweepKernel sweeps = SweepKernel.VARIANTS.withLanes(width, type, true);
        int[] starts = schedule.sweepStarts;
        if (schedule.hermitian) {
            sweeps.lower(this, x, 0, schedule.order);
            sweeps.diagonal(this, x);
            sweeps.lowerTransposed(this, x, 0, schedule.order);
        } else if (transposed) {
            sweeps.diagonal(this, x);
            for (int sweep = 0; sweep + 1 < starts.length; sweep++) {
                sweeps.upperTransposed(this, x, starts[sweep], starts[sweep + 1]);
                sweeps.lowerTransposed(this, x, starts[sweep], starts[sweep + 1]);
            }
        } else {
            for (int sweep = starts.length - 2; sweep >= 0; sweep--) {
                sweeps.lower(this, x, starts[sweep], starts[sweep + 1]);
                sweeps.upper(this, x, starts[sweep], starts[sweep + 1]);
            }
            sweeps.diagonal(this, x);
        }
    }

    @Override
    public Memory pivots() {
        return pivots;
    }

    @Override
    public int longestChain() {
        // A chain runs through entries of L, and reaches each of their rows.
        int[] lengths = new int[schedule.order];
        int longest = 0;
        for (int j = 0; j < lengths.length; j++) {
            int length = lengths[j] + 1;
            longest = Math.max(longest, length);
            for (int p = schedule.lowerStarts[j]; p < schedule.lowerStarts[j + 1]; p++) {
                lengths[schedule.lowerRows[p]] = Math.max(lengths[schedule.lowerRows[p]], length);
            }
        }
        return longest;
    }
}
