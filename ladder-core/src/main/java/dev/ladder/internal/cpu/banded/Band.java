package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.memory.Memory;

/**
 * {@link #width} band matrices side by side, which elimination turns into their LU factors in place.
 *
 * <p>Each diagonal has a plane, in which row i of matrix k is at {@code i * width + k}, in packs. So one flat loop
 * walks all rows of all matrices, and the matrices hide each other's latency. Rows of zeros after the last one spare
 * the loops any end cases.
 *
 * <p>The multipliers replace the subdiagonals. Row exchanges widen U by {@link #half} more planes, and are noted in a
 * last one. These are in use only from {@link #firstExchange} on, so dominant matrices never touch them.
 */
final class Band {
    /** A gap between planes, which keeps their rows in different sets of the cache. */
    private static final int SKEW = 80;

    final Memory memory;
    /** The number of subdiagonals. */
    final int half;

    final int order;
    /** A power of two. */
    final int width;

    final boolean pivoted;
    /** The distance between planes. */
    final int plane;
    /** The first position in a plane at which some matrix had an entry larger than its pivot below it, or {@link #end}. */
    int firstExchange;

    Band(Memory memory, int half, int order, int width, boolean pivoted) {
        this.memory = memory;
        this.half = half;
        this.order = order;
        this.width = width;
        this.pivoted = pivoted;
        this.plane = (int) planeLength(half, order, width);
        this.firstExchange = end();
    }

    /** Returns the number of scalars that such a band takes. */
    static long length(int half, int order, int width, boolean pivoted) {
        return (pivoted ? 3 * half + 2 : 2 * half + 1) * planeLength(half, order, width);
    }

    private static long planeLength(int half, int order, int width) {
        return ((long) order + half) * width + (width == 1 ? 0 : SKEW);
    }

    /** Returns the start of the plane that holds A(i, i + offset). */
    int diagonal(int offset) {
        return (half + offset) * plane;
    }

    /** Returns the start of the plane that holds how many rows down each pivot was found. */
    int exchanges() {
        return diagonal(2 * half + 1);
    }

    /** Returns the position in a plane after the last row. */
    int end() {
        return order * width;
    }
}
