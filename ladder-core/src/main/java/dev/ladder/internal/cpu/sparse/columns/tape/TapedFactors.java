package dev.ladder.internal.cpu.sparse.columns.tape;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.memory.Memory;

/** Compressed columns that are refactored from tapes, once repeats are expected. */
public final class TapedFactors extends ColumnFactors {
    /** In a new JVM, recording takes about as long as tapes save in so many refactorizations. */
    private static final int FACTORIZATIONS_BEFORE_TAPES = 24;

    private int factorizations;
    private final Tapes shared;
    private Tape[] tapes = {};

    public TapedFactors(Cpu cpu, ElementType<?> type, Tapes shared, int lanes) {
        super(cpu, type, shared.indices, lanes);
        this.shared = shared;
    }

    @Override
    public void expectRepeats() {
        tapes = shared.get();
    }

    @Override
    protected void lu(Memory values, Progress progress, Scratch scratch) {
        if (factorizations <= FACTORIZATIONS_BEFORE_TAPES && factorizations++ == FACTORIZATIONS_BEFORE_TAPES) {
            expectRepeats();
        }
        Memory dense = null;
        int column = 0;
        for (int next = 0; next <= tapes.length; next++) {
            int taped = next < tapes.length ? tapes[next].from() : indices.order;
            if (column < taped) {
                dense = dense == null ? zeros(scratch) : dense;
                lu(values, progress, dense, column, taped);
            }
            if (next < tapes.length) {
                play(tapes[next], values, scratch);
                column = tapes[next].to();
                progress.finished(taped, column);
            }
        }
    }

    private void play(Tape tape, Memory values, Scratch scratch) {
        TapeKernel kernel = TapeKernel.VARIANTS.withLanes(lanes, type, true);
        ShortColumnKernel stripKernel = ShortColumnKernel.VARIANTS.withLanes(lanes, type, true);
        TapeSupernodeKernel panelKernel = TapeSupernodeKernel.VARIANTS.withLanes(lanes, type, true);
        int places = (int) indices.entriesOf(tape.from(), tape.to());
        Memory work = scratch.scalars(1, type, (long) places * lanes);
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
            place = indices.lowerStarts[column + 1] - indices.lowerStarts[tape.from()];
            if (panels[i] < done) {
                panelKernel.apply(tape, i, this, work);
            }
        }
        kernel.storeLower(tape, this, work, instabilities);
        kernel.finish(tape, this, values, work, instabilities);
    }
}
