package dev.ladder.internal.cpu.banded;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;

/** How {@code lines} lines are cut into strips of one width, and the strips into pieces for the threads. */
record Strips(int lines, int width, int stripsPerPiece) {
    /** Enough packs to cover the latency of a division and of the store that hands its result on. */
    private static final int PACKS = 4;
    /** Adjacent lines are read in runs of this many bytes, which the processor prefetches. */
    private static final int RUN_BYTES = 1 << 12;
    /** Short lines share a strip until a plane has this size, which spreads the cost of a call. */
    private static final int LEAST_PLANE_BYTES = 1 << 12;
    /** Strips of long lines narrow until a plane has this size, to stay in the cache. */
    private static final int CACHED_PLANE_BYTES = 1 << 21;
    /** Lines of which one pack exceeds this size go one at a time, to save memory. */
    private static final int MOST_PLANE_BYTES = 1 << 24;

    private static final int ENTRIES_PER_PIECE = 1 << 15;

    static Strips of(Cpu cpu, Banding banding, int lines, Lines sample) {
        return of(cpu, banding.type, banding.order, lines, sample.lineStep() == 1);
    }

    static Strips of(Cpu cpu, ElementType<?> type, int order, int lines, boolean adjacent) {
        int width = width(cpu, type, order, lines, adjacent);
        return new Strips(lines, width, (int) Math.max(1, ENTRIES_PER_PIECE / ((long) width * order)));
    }

    /** The width changes no result. It is largest for adjacent lines. */
    static int width(Cpu cpu, ElementType<?> type, int order, int lines, boolean adjacent) {
        long lineBytes = (long) order * type.bytes();
        if (lines == 1 || lineBytes * cpu.lanes(type) > MOST_PLANE_BYTES) {
            return 1;
        }
        int lanes = cpu.lanes(type);
        long wanted = Math.max((long) PACKS * lanes, LEAST_PLANE_BYTES / lineBytes);
        if (adjacent) {
            wanted = Math.max(wanted, RUN_BYTES / type.bytes());
        }
        long useful = Math.min(CACHED_PLANE_BYTES / lineBytes, 2L * lines - 1);
        return Math.max(lanes, (int) Long.highestOneBit(Math.min(wanted, useful)));
    }

    int count() {
        return Math.ceilDiv(lines, width);
    }

    int pieces() {
        return Math.ceilDiv(count(), stripsPerPiece);
    }

    int firstOf(int piece) {
        return (int) Math.min((long) piece * stripsPerPiece, count());
    }
}
