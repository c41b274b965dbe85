package dev.ladder.internal.cpu.sparse.columns.tape;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Tiers;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Compressed columns whose LU factorization is played from tapes, and on threads, once it has been repeated enough. */
public class TapedFactors extends ColumnFactors {
    /** In a new JVM, recording takes about as long as tapes save in so many refactorizations. */
    private static final int FACTORIZATIONS_BEFORE_TAPES = 24;

    /** A tape is about so many times as fast as its columns one by one. */
    private static final double TAPE_GAIN = 2.5;

    private static final Tiers TIERS = new Tiers();

    protected final Tapes shared;

    /** The lanes that are free to work within one matrix. */
    final int rowLanes;

    /** Set while the vector tier plays the tapes. */
    @Nullable
    WideSupernodeKernel alongRows;

    /** Whether there are wide supernodes, and lanes for their rows. */
    private boolean wide;

    private @Nullable TieredPlay tiered;

    private int factorizations;
    private boolean inBatch;
    private int[] runStarts = {};
    private @Nullable Tape[] tapes = {};
    private @Nullable RunPipeline pipeline;

    public TapedFactors(Cpu cpu, ElementType<?> type, Tapes shared, int lanes) {
        super(cpu, type, shared.indices, lanes);
        this.shared = shared;
        rowLanes = perLane ? 1 : cpu.lanes(type);
    }

    /** Carries one factorization's arguments to its tier, without allocating. */
    private final class TieredPlay implements Tiers.Work {
        Memory values;
        Progress progress;
        Scratch scratch;

        TieredPlay(Memory values, Progress progress, Scratch scratch) {
            this.values = values;
            this.progress = progress;
            this.scratch = scratch;
        }

        @Override
        public void run(int from, int to, boolean vectors) {
            alongRows = vectors ? WideSupernodeKernel.VARIANTS.withLanes(rowLanes, type, true) : null;
            try {
                playAll(values, progress, scratch);
            } finally {
                alongRows = null;
            }
        }
    }

    @Override
    public void joinBatch() {
        inBatch = true;
    }

    @Override
    protected final void lu(Memory values, Progress progress, Scratch scratch) {
        if (!takesTapes()) {
            super.lu(values, progress, scratch);
        } else if (!wide) {
            playAll(values, progress, scratch);
        } else {
            tiered = tiered == null ? new TieredPlay(values, progress, scratch) : tiered;
            tiered.values = values;
            tiered.progress = progress;
            tiered.scratch = scratch;
            TIERS.run(cpu, type, true, 0, 1, 1, (double) shared.costs()[indices.order], tiered);
        }
    }

    private void playAll(Memory values, Progress progress, Scratch scratch) {
        if (pipeline != null && pipeline.pays) {
            luOnThreads(pipeline, values, progress);
            return;
        }
        Memory dense = null;
        for (int run = 0; run < tapes.length; run++) {
            answerInterrupt(Thread.currentThread());
            dense = compute(run, null, values, dense, instabilities, scratch);
            progress.finished(runStarts[run], runStarts[run + 1]);
        }
    }

    /** Counts a factorization, and returns whether it has tapes. */
    private boolean takesTapes() {
        if (tapes.length == 0) {
            if (indices.order == 0 || (!inBatch && factorizations++ < FACTORIZATIONS_BEFORE_TAPES)) {
                return false;
            }
            runStarts = shared.runStarts();
            tapes = shared.recorded();
            pipeline = inBatch || cpu.threads() == 1 ? null : new RunPipeline(indices, runStarts);
            for (Tape tape : tapes) {
                wide |= rowLanes > 1 && tape != null && tape.hasWide(indices.lowerStarts);
            }
        }
        return true;
    }

    /** Plays the whole tape of a run where that is quicker. Its other columns come out as they were. */
    @Override
    protected final void luAt(Memory values, BitSet columns, Scratch scratch) {
        if (!takesTapes()) {
            super.luAt(values, columns, scratch);
            return;
        }
        Memory dense = zeros(scratch);
        long[] costs = shared.costs();
        for (int run = 0; run < tapes.length; run++) {
            int from = runStarts[run];
            int to = runStarts[run + 1];
            long cost = 0;
            for (int j = columns.nextSetBit(from); j >= 0 && j < to; j = columns.nextSetBit(j + 1)) {
                cost += costs[j + 1] - costs[j];
            }
            Tape tape = tapes[run];
            if (tape != null && cost * TAPE_GAIN > costs[to] - costs[from]) {
                answerInterrupt(Thread.currentThread());
                play(tape, run, null, values, instabilities, scratch);
            } else if (cost > 0) {
                luAt(values, columns, dense, from, to);
            }
        }
    }

    private void luOnThreads(RunPipeline waits, Memory values, Progress progress) {
        Thread caller = Thread.currentThread();
        AtomicInteger claimed = new AtomicInteger();
        waits.begin();
        cpu.run("sparse_refactor", Math.min(cpu.threads(), tapes.length), true, (_, scratch) -> {
            Memory gauge = scratch.scalars(2, type, 2);
            Reals.clear(gauge, 1);
            Memory dense = null;
            for (int next = claimed.getAndIncrement(); next < tapes.length; next = claimed.getAndIncrement()) {
                try {
                    answerInterrupt(caller);
                    dense = compute(waits.order[next], waits, values, dense, gauge, scratch);
                } finally {
                    // Should an error end this thread's work, the others must not wait for it.
                    waits.finish(waits.order[next]);
                }
            }
            note(Reals.get(gauge, 0));
        });
        for (int run = 0; run < tapes.length; run++) {
            progress.finished(runStarts[run], runStarts[run + 1]);
        }
    }

    private synchronized void note(double instability) {
        Reals.set(instabilities, 0, Math.max(Reals.get(instabilities, 0), instability));
    }

    /** Returns the dense column of zeros, which is made when a run first needs it. */
    private @Nullable Memory compute(
            int run,
            @Nullable RunPipeline waits,
            Memory values,
            @Nullable Memory dense,
            Memory gauge,
            Scratch scratch) {
        Tape tape = tapes[run];
        if (tape != null) {
            play(tape, run, waits, values, gauge, scratch);
            return dense;
        }
        Memory column = dense == null ? zeros(scratch) : dense;
        if (waits != null) {
            waits.await(run, 0, indices.order);
        }
        luColumns(values, column, gauge, runStarts[run], runStarts[run + 1]);
        return column;
    }

    private void play(Tape tape, int run, @Nullable RunPipeline waits, Memory values, Memory gauge, Scratch scratch) {
        TapeKernel kernel = TapeKernel.VARIANTS.withLanes(lanes, type, true);
        ShortColumnKernel shortKernel = ShortColumnKernel.VARIANTS.withLanes(lanes, type, true);
        TapeSupernodeKernel supernodeKernel = TapeSupernodeKernel.VARIANTS.withLanes(lanes, type, true);
        int places = (int) indices.entriesOf(tape.from(), tape.to());
        Memory work = scratch.scalars(1, type, (long) places * lanes);
        Memory gathered = alongRows == null ? work : scratch.scalars(3, type, (long) places + rowLanes);
        if (tape.loads().places().length == 0) {
            kernel.loadInOrder(tape.loads(), values, work);
        } else {
            Reals.clear(work, places * lanes * type.parts());
            kernel.load(tape.loads(), values, work);
        }
        int[] supernodes = tape.supernodes();
        int done = 0;
        int place = 0;
        int met = 0;
        for (int i = 0; i < supernodes.length; i += 3) {
            int column = supernodes[i + 2];
            met = waits == null ? 0 : waits.await(run, met, column);
            if (done < supernodes[i] && column < tape.from()) {
                shortKernel.applyEarlier(tape.lists(), done, supernodes[i], entries, work);
            } else if (done < supernodes[i]) {
                shortKernel.applyOwn(tape.lists(), done, supernodes[i], place, work);
            }
            done = supernodes[i + 1];
            place = indices.lowerStarts[column + 1] - indices.lowerStarts[tape.from()];
            if (supernodes[i] < done) {
                supernodeKernel.apply(tape, i, this, work, gathered);
            }
        }
        kernel.storeLower(tape, this, work, gauge);
        kernel.finish(tape, this, values, work, gauge);
    }
}
