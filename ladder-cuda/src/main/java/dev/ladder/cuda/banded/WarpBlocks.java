package dev.ladder.cuda.banded;

import dev.ladder.cuda.runtime.Device;

/** Blocks of one warp, each lane of which stages {@link #ROWS} rows of the diagonals and the right-hand side. */
record WarpBlocks(int count, int sharedBytes) {
    static final int WARP = 32;
    static final int ROWS = 16;

    private static final int MOST_PER_MULTIPROCESSOR = 12;
    /** What the driver adds to each block. */
    static final int RESERVED_SHARED_BYTES = 1024;

    /** Returns no more blocks than the card runs at once, and no more than it takes to give each as many turns. */
    static WarpBlocks of(long tasks, int reach, int elementBytes, Device device) {
        int sharedBytes = (2 * reach + 2) * (ROWS + 1) * WARP * elementBytes;
        int fitting = device.sharedBytesPerBlock() / (sharedBytes + RESERVED_SHARED_BYTES);
        int resident = device.multiprocessors() * Math.clamp(fitting, 1, MOST_PER_MULTIPROCESSOR);
        long warps = Math.ceilDiv(tasks, WARP);
        long turns = Math.ceilDiv(warps, resident);
        return new WarpBlocks((int) Math.ceilDiv(warps, turns), sharedBytes);
    }
}
