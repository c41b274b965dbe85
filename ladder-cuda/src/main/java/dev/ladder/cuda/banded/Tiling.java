package dev.ladder.cuda.banded;

import static dev.ladder.cuda.runtime.Limits.WARP;

import dev.ladder.cuda.runtime.Limits;

/** How {@code banded_dominant.cu} cuts lines into tiles, each for a team of threads, and packs teams into blocks. */
record Tiling(int elementBytes, int teamSize, int teamsPerBlock, int tiles) {
    /** Threads that a multiprocessor's registers hold, and so the largest block. */
    private static final int MOST_THREADS = 512;

    private static final int BYTES_PER_THREAD = 64;
    private static final int STATIC_SHARED_BYTES = MOST_THREADS * Integer.BYTES;
    private static final int MESSAGE_CELLS = 8;
    private static final int SMALL_BLOCK = 128;
    private static final int SECTOR_BYTES = 32;
    private static final int CACHE_LINE_BYTES = 128;
    /** Keeps the segments small beside the tiles that they stand for. */
    private static final int SMALLEST_PARTIAL_TEAM = 16;

    static Tiling of(Sizes sizes, boolean sideBySide, Limits limits) {
        int bytes = sizes.type().bytes();
        int needed = Math.ceilDiv(sizes.order(), BYTES_PER_THREAD / bytes);
        int most = MOST_THREADS;
        while (!limits.fits(new Tiling(bytes, most, 1, 1).mostSharedBytes() + STATIC_SHARED_BYTES)) {
            most /= 2;
        }
        // Teams that lie side by side should together read whole cache lines, and at least whole sectors.
        int fewestTeams = sideBySide ? (int) Math.min(SECTOR_BYTES / bytes, sizes.lines()) : 1;
        int wantedTeams = sideBySide ? (int) Math.min(CACHE_LINE_BYTES / bytes, sizes.lines()) : 1;
        if (needed <= most / fewestTeams) {
            int teams = Math.min(
                    Math.max(wantedTeams, (sideBySide ? 2 * SMALL_BLOCK : SMALL_BLOCK) / needed), most / needed);
            return new Tiling(bytes, needed, sideBySide ? Integer.highestOneBit(teams) : teams, 1);
        }
        int teamSize = Math.max(Math.min(SMALL_BLOCK, most) / wantedTeams, SMALLEST_PARTIAL_TEAM);
        return new Tiling(bytes, teamSize, Math.min(wantedTeams, most / teamSize), Math.ceilDiv(needed, teamSize));
    }

    int threads() {
        return Math.ceilDiv(teamSize * teamsPerBlock, WARP) * WARP;
    }

    private int stageCells() {
        return BYTES_PER_THREAD / elementBytes + 1;
    }

    /** With one side for each team, four stages come first, and the records also serve as a fifth. */
    Shared forOneSide() {
        int record = Math.max(MESSAGE_CELLS + 1, stageCells());
        return new Shared(record, (4 * stageCells() + record) * threads() * elementBytes);
    }

    /** With many, two stages for sides come first; then three for diagonals, or later records with multipliers. */
    Shared forManySides() {
        int levels = Integer.SIZE - Integer.numberOfLeadingZeros(teamSize - 1);
        int record = MESSAGE_CELLS + 2 * levels + 1;
        return new Shared(record, (2 * stageCells() + Math.max(3 * stageCells(), record)) * threads() * elementBytes);
    }

    private int mostSharedBytes() {
        return Math.max(forOneSide().bytes(), forManySides().bytes());
    }

    /** Returns how many blocks the card runs at once. */
    int residentBlocks(Shared shared, Limits limits) {
        return limits.residentBlocks(threads(), shared.bytes() + STATIC_SHARED_BYTES, MOST_THREADS / threads());
    }

    /** A block's shared memory. Each thread's record has an odd number of cells, to spread records over the banks. */
    record Shared(int recordCells, int bytes) {}
}
