package dev.ladder.internal.cpu.sparse.columns.tape;

import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The order in which threads claim the runs of one factorization, and their waits. A run starts at once, and waits for
 * each earlier one only when it comes to that one's columns, so runs that depend on each other still overlap (the pipeline
 * of Demmel, Gilbert and Li, SIAM J. Matrix Anal. Appl. 20, 1999). Each run is claimed after all that it needs.
 */
final class RunPipeline {
    /** Counted in products, as is the cost of an entry. */
    private static final long LEAST_SHARED_WORK = 1 << 20;

    private static final int ENTRY_WORK = 4;
    private static final int LEAST_OVERLAP = 2;
    private static final int SPINS_BEFORE_YIELD = 1000;

    /** The runs, in the order in which endless threads would finish them. */
    final int[] order;

    /** Whether threads would gain enough. */
    final boolean pays;

    private final int[] runStarts;

    /** The earlier runs that each needs, ascending. */
    private final int[][] needs;

    /** The last factorization in which each run was finished. */
    private final AtomicInteger[] finishedIn;

    private int factorization;

    RunPipeline(ColumnIndices indices, int[] runStarts) {
        this.runStarts = runStarts;
        int runs = runStarts.length - 1;
        int[] runOfColumn = new int[indices.order];
        needs = new int[runs][];
        finishedIn = new AtomicInteger[runs];
        long[] ends = new long[runs];
        long[] products = new long[runs];
        long total = 0;
        long longest = 0;
        for (int run = 0; run < runs; run++) {
            Arrays.fill(runOfColumn, runStarts[run], runStarts[run + 1], run);
            finishedIn[run] = new AtomicInteger();
            needs[run] = countProducts(indices, run, runOfColumn, products);
            long own = products[run] + ENTRY_WORK * indices.entriesOf(runStarts[run], runStarts[run + 1]);
            for (int need : needs[run]) {
                ends[run] = Math.max(ends[run], ends[need]) + products[need];
                total += products[need];
                products[need] = 0;
            }
            products[run] = 0;
            ends[run] += own;
            total += own;
            longest = Math.max(longest, ends[run]);
        }
        pays = total >= LEAST_SHARED_WORK && total >= LEAST_OVERLAP * longest;
        order = sortedBy(ends);
    }

    /** Counts a run's products by the run of their sources, and returns the earlier ones among those. */
    private int[] countProducts(ColumnIndices indices, int run, int[] runOfColumn, long[] products) {
        int first = indices.upperStarts[runStarts[run]];
        int end = indices.upperStarts[runStarts[run + 1]];
        int[] found = new int[Math.min(end - first, run)];
        int size = 0;
        for (int p = first; p < end; p++) {
            int k = indices.upperRows[p];
            int length = indices.lowerStarts[k + 1] - indices.lowerStarts[k];
            if (products[runOfColumn[k]] == 0 && length > 0 && runOfColumn[k] < run) {
                found[size++] = runOfColumn[k];
            }
            products[runOfColumn[k]] += length;
        }
        Arrays.sort(found, 0, size);
        return Arrays.copyOf(found, size);
    }

    private static int[] sortedBy(long[] keys) {
        long[] sorted = keys.clone();
        Arrays.sort(sorted);
        for (int k = 0; k < keys.length; k++) {
            // Equal keys find one rank.
            keys[k] = ((long) Arrays.binarySearch(sorted, keys[k]) << Integer.SIZE) | k;
        }
        Arrays.sort(keys);
        int[] order = new int[keys.length];
        Arrays.setAll(order, k -> (int) keys[k]);
        return order;
    }

    void begin() {
        factorization++;
    }

    /** Waits for what a run needs up to a column, given how many of its needs are met. Returns how many are then. */
    @SuppressWarnings("ThreadPriorityCheck")
    int await(int run, int met, int column) {
        int next = met;
        for (; next < needs[run].length && runStarts[needs[run][next]] <= column; next++) {
            for (long spins = 0; finishedIn[needs[run][next]].get() != factorization; spins++) {
                if (spins < SPINS_BEFORE_YIELD) {
                    Thread.onSpinWait();
                } else {
                    Thread.yield();
                }
            }
        }
        return next;
    }

    void finish(int run) {
        finishedIn[run].set(factorization);
    }
}
