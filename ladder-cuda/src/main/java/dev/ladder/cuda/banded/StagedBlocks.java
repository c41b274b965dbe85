package dev.ladder.cuda.banded;

import dev.ladder.cuda.runtime.Device;

/** Blocks in which each thread stages some rows of the diagonals and the right-hand side in shared memory. */
record StagedBlocks(int threads, int sharedBytes) {
    static final int WARP = 32;
    /** What the driver adds to each block. */
    static final int RESERVED_SHARED_BYTES = 1024;

    private static final int MOST_THREADS_PER_MULTIPROCESSOR = 12 * WARP;

    static StagedBlocks of(int warps, int halfBandwidth, int rows, int elementBytes) {
        return new StagedBlocks(warps * WARP, (2 * halfBandwidth + 2) * (rows + 1) * warps * WARP * elementBytes);
    }

    /** Returns how many blocks the card runs at once. */
    int resident(Device device) {
        int fitting = device.sharedBytesPerBlock() / (sharedBytes + RESERVED_SHARED_BYTES);
        return device.multiprocessors() * Math.clamp(fitting, 1, MOST_THREADS_PER_MULTIPROCESSOR / threads);
    }

    /** Returns the fewest blocks that finish the tasks, one to a thread, in as few turns as the card allows. */
    int count(long tasks, Device device) {
        long blocks = Math.ceilDiv(tasks, threads);
        return (int) Math.ceilDiv(blocks, Math.ceilDiv(blocks, resident(device)));
    }
}
