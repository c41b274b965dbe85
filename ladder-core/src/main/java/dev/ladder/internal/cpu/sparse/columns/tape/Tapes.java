package dev.ladder.internal.cpu.sparse.columns.tape;

import dev.ladder.internal.cpu.sparse.EntryList;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One pivot order's runs of columns and their tapes, which are recorded when first asked for. Thread-safe. */
public final class Tapes {
    /** The entries of a run: few enough to stay in the cache, and for a {@link Tape#shape}. */
    private static final int RUN_ENTRIES = 4096;

    public final ColumnIndices indices;
    private int[] runStarts = {};
    private long[] costs = {};
    private @Nullable Tape @Nullable [] tapes;

    public Tapes(ColumnIndices indices) {
        this.indices = indices;
    }

    /** Returns the tape of each run, or null for one without. */
    synchronized @Nullable Tape[] recorded() {
        if (tapes == null) {
            tapes = TapeRecorder.record(indices, runStarts());
        }
        return tapes;
    }

    /**
     * Returns the first column of each run, and then the order. Where it can, a run ends before a long stretch of columns
     * that need no earlier ones, so that another thread can start there. The cuts do not depend on the threads.
     */
    public synchronized int[] runStarts() {
        if (runStarts.length == 0) {
            int[] ends = indices.independentEnds(false);
            int[] starts = new int[indices.order + 1];
            int runs = 0;
            while (starts[runs] < indices.order) {
                starts[runs + 1] = runEnd(starts[runs], ends);
                runs++;
            }
            runStarts = Arrays.copyOf(starts, runs + 1);
        }
        return runStarts;
    }

    /** Returns the entries and products of all columns before each, and then of all. */
    synchronized long[] costs() {
        if (costs.length == 0) {
            costs = new long[indices.order + 1];
            for (int j = 0; j < indices.order; j++) {
                costs[j + 1] = costs[j] + indices.entriesOf(j, j + 1);
                for (int p = indices.upperStarts[j]; p < indices.upperStarts[j + 1]; p++) {
                    costs[j + 1] += indices.structure.lower().count(indices.upperRows[p]);
                }
            }
        }
        return costs;
    }

    private int runEnd(int from, int[] ends) {
        int last = EntryList.pageEnd(from, indices.order);
        int to = from + 1;
        while (to < last && indices.entriesOf(from, to + 1) <= RUN_ENTRIES) {
            to++;
        }
        for (int cut = to; to < last && indices.entriesOf(from, cut) >= RUN_ENTRIES / 4; cut--) {
            if (indices.entriesOf(cut, ends[cut]) >= RUN_ENTRIES / 2) {
                return cut;
            }
        }
        // Supernodes end with their runs, and are applied in groups of four columns.
        return to < last && to - from > 4 ? to - (to - from) % 4 : to;
    }
}
