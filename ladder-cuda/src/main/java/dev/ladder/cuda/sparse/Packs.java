package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;

/** Arrays of one length in groups of 2^logWidth, side by side within a group: {@code Packs} of {@code sparse.cuh}. */
record Packs(long address, long length, int logWidth, int groups) {
    static final int THREADS = 256;
    /** The threads that share a row or column. */
    static final int TEAM = 8;

    /** Beyond this many groups, a block for each keeps a card busier than all blocks on all. */
    private static final int MOST_AWAITED_GROUPS = 64;

    /** Returns the number of arrays, the spare ones of the last group included. */
    int members() {
        return groups << logWidth;
    }

    /** Returns whether a schedule runs on these by waiting for each value, which must then start as pending. */
    boolean isAwaited() {
        return logWidth == 0 && groups <= MOST_AWAITED_GROUPS;
    }

    long[] words() {
        return new long[] {address, length, logWidth, groups};
    }

    /** Starts a launch with {@code lanes} threads on each index of each array, and these as its first argument. */
    Launch launch(Gpu gpu, Kernel kernel, long indices, int lanes) {
        return gpu.launch(kernel)
                .grid(Math.ceilDiv(indices, (THREADS / lanes) >> logWidth) * groups)
                .block(THREADS)
                .struct(words());
    }
}
