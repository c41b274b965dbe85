package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;

/**
 * How {@code lines} lines are cut into groups of one width, and the groups into pieces for the threads. Neither changes
 * a result. {@code tapered} pieces shrink toward the end, so that the threads finish together.
 */
public record Grouping(int lines, int width, int pieces, boolean tapered) {
    /** Enough packs to cover the latency of a division and of the store that hands its result on. */
    public static final int PACKS = 4;
    /** Adjacent lines are read in runs of this many bytes, which the processor prefetches. */
    private static final int RUN_BYTES = 1 << 12;
    /** Short lines share a group until a plane has this size, which spreads the cost of a call. */
    private static final int LEAST_PLANE_BYTES = 1 << 12;
    /** Groups of long lines narrow until a plane has this size, to stay in the cache. */
    private static final int CACHED_PLANE_BYTES = 1 << 21;
    /** Lines of which one pack exceeds this size go one at a time, to save memory. */
    private static final int MOST_PLANE_BYTES = 1 << 24;

    /** A smaller piece would not repay its start. */
    private static final int LEAST_PIECE_ENTRIES = 1 << 14;

    private static final int MOST_PIECE_ENTRIES = 1 << 19;
    private static final int PIECES_PER_THREAD = 8;
    private static final int CACHE_LINE_BYTES = 64;

    /** A group of one pack of shorter lines spends its time between the loops. */
    private static final int LEAST_LONE_PACK_ORDER = 256;

    /** Cuts lines that each have a matrix. Adjacent ones gain more from wide groups than from many. */
    public static Grouping ofSystems(Cpu cpu, BandSource source, int lines, Lines sample) {
        boolean adjacent = sample.lineStep() == 1;
        int width = width(cpu, source.type, source.order, lines, adjacent);
        return cut(cpu, source.type, source.order, lines, width, adjacent ? 1 : PIECES_PER_THREAD);
    }

    /** Cuts the chunks of one long system. */
    public static Grouping ofChunks(Cpu cpu, ElementType<?> type, int order, int lines) {
        return cut(cpu, type, order, lines, width(cpu, type, order, lines, false), 1);
    }

    /**
     * Cuts lines that share a factored matrix. Where a pack fills a cache line, transposing into a wider plane costs more
     * than the short chains of a real tridiagonal substitution gain from it.
     */
    public static Grouping ofSides(Cpu cpu, BandSource source, GroupFactors<?> factors, int lines, Lines sample) {
        int packBytes = cpu.lanes(source.type) * source.type.bytes();
        boolean light = source.halfBandwidth == 1 && !source.type.isComplex() && factors.inOrder != null;
        int width = width(cpu, source.type, source.order, lines, sample.lineStep() == 1);
        if (light && sample.rowStep() == 1 && packBytes >= CACHE_LINE_BYTES && source.order >= LEAST_LONE_PACK_ORDER) {
            width = Math.min(width, cpu.lanes(source.type));
        }
        return cut(cpu, source.type, source.order, lines, width, 1);
    }

    /** Narrows the groups, if there is work enough, until each thread has the number wanted. */
    private static Grouping cut(Cpu cpu, ElementType<?> type, int order, int lines, int widest, int groupsPerThread) {
        long entries = (long) lines * order;
        int threads = Math.clamp(entries / LEAST_PIECE_ENTRIES, 1, cpu.threads());
        if (threads == 1) {
            return new Grouping(lines, widest, 1, false);
        }
        int share = Integer.highestOneBit(lines / threads / groupsPerThread);
        int width = Math.min(widest, Math.max(share, cpu.lanes(type)));
        long wanted = Math.max((long) PIECES_PER_THREAD * threads, entries / MOST_PIECE_ENTRIES);
        int pieces = (int) Math.min(Math.min(wanted, entries / LEAST_PIECE_ENTRIES), Math.ceilDiv(lines, width));
        return new Grouping(lines, width, pieces, pieces >= PIECES_PER_THREAD * threads);
    }

    /** Returns the best width for one thread, which is largest for adjacent lines. */
    public static int width(Cpu cpu, ElementType<?> type, int order, int lines, boolean adjacent) {
        long lineBytes = (long) order * type.bytes();
        if (lines == 1 || lineBytes * cpu.lanes(type) > MOST_PLANE_BYTES) {
            return 1;
        }
        int lanes = cpu.lanes(type);
        long wanted = Math.max((long) LaneGroup.PACKS * lanes, LEAST_PLANE_BYTES / lineBytes);
        if (adjacent) {
            wanted = Math.max(wanted, RUN_BYTES / type.bytes());
        }
        long useful = Math.min(CACHED_PLANE_BYTES / lineBytes, 2L * lines - 1);
        return Math.max(lanes, (int) Long.highestOneBit(Math.min(wanted, useful)));
    }

    public int count() {
        return Math.ceilDiv(lines, width);
    }

    public int firstLineOf(int piece) {
        return (int) Math.min((long) firstOf(piece) * width, lines);
    }

    public int firstOf(int piece) {
        long left = (long) count() * (pieces - piece) / pieces;
        return count() - (int) (tapered ? left * (pieces - piece) / pieces : left);
    }
}
