package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.memory.Memory;

/**
 * Right-hand sides laid out like a plane of a {@link Band}: one for each of its matrices, or any power of two of them
 * for a band of one matrix.
 */
record Sides(Memory memory, int start, int width) {
    /** The rows of zeros after the last one, which is as far as U reaches. */
    static final int PADDING = 4;

    static long length(int order, int width) {
        return ((long) order + PADDING) * width;
    }

    Sides shifted(int distance) {
        return new Sides(memory, start + distance, width);
    }

    /** Returns the shift that turns a position here into one in the band. */
    int shiftTo(Band band) {
        return Integer.numberOfTrailingZeros(width) - Integer.numberOfTrailingZeros(band.width);
    }
}
