package dev.ladder.internal.cpu.banded.step;

import dev.ladder.internal.memory.Memory;

/** The matrices B of a group, or the one for all its lines, with a plane for each diagonal. */
record Stencil(Memory memory, int halfBandwidth, int order, int width, boolean periodic) {
    /** A gap between planes, which keeps their rows in different sets of the cache. */
    private static final int SKEW = 48;

    static long length(int halfBandwidth, int order, int width) {
        return (2L * halfBandwidth + 1) * ((long) order * width + SKEW);
    }

    /** Returns the row of x that B(row, row + offset) multiplies. Outside the matrix, where B is 0, any will do. */
    int neighbour(int row, int offset) {
        int column = row + offset;
        return column >= 0 && column < order ? column : periodic ? Math.floorMod(column, order) : row;
    }

    /** Returns the start of the plane that holds B(i, i + offset). */
    int diagonal(int offset) {
        return (halfBandwidth + offset) * (order * width + SKEW);
    }
}
