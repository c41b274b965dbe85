package dev.ladder.cuda.banded;

import static dev.ladder.cuda.runtime.Limits.WARP;

import dev.ladder.cuda.runtime.Limits;

/** Blocks in which each thread stages some rows of the diagonals and the right-hand side in shared memory. */
record StagedBlocks(int threads, int sharedBytes) {
    /** As many as its registers hold. */
    private static final int MOST_THREADS_PER_MULTIPROCESSOR = 12 * WARP;

    static StagedBlocks of(int warps, int halfBandwidth, int rows, int elementBytes) {
        return new StagedBlocks(warps * WARP, (2 * halfBandwidth + 2) * (rows + 1) * warps * WARP * elementBytes);
    }

    /** Returns how many blocks the card runs at once. */
    int resident(Limits limits) {
        return limits.residentBlocks(threads, sharedBytes, MOST_THREADS_PER_MULTIPROCESSOR / threads);
    }

    /** Returns the fewest blocks that finish the tasks, one to a thread, in as few turns as the card allows. */
    int count(long tasks, Limits limits) {
        long blocks = Math.ceilDiv(tasks, threads);
        return (int) Math.ceilDiv(blocks, Math.ceilDiv(blocks, resident(limits)));
    }
}
