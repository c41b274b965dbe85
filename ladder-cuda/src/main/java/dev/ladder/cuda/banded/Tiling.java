package dev.ladder.cuda.banded;

import static dev.ladder.cuda.runtime.Limits.WARP;

import dev.ladder.cuda.runtime.Limits;
import java.util.List;
import java.util.function.Function;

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
        return of(sizes, sideBySide, limits, List.of(Tiling::forOneSide, Tiling::forManySides));
    }

    static Tiling ofSteps(Sizes sizes, boolean sideBySide, Limits limits) {
        return of(sizes, sideBySide, limits, List.of(Tiling::forSteps));
    }

    private static Tiling of(
            Sizes sizes, boolean sideBySide, Limits limits, List<Function<Tiling, Footprint>> kernels) {
        int bytes = sizes.type().bytes();
        int needed = Math.ceilDiv(sizes.order(), BYTES_PER_THREAD / bytes);
        int most = MOST_THREADS;
        for (Function<Tiling, Footprint> kernel : kernels) {
            while (!kernel.apply(new Tiling(bytes, most, 1, 1)).holds(most, limits)) {
                most /= 2;
            }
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
    Footprint forOneSide() {
        int record = Math.max(MESSAGE_CELLS + 1, stageCells());
        return new Footprint(record, (4 * stageCells() + record) * threads() * elementBytes, MOST_THREADS);
    }

    /** With many, two stages for sides come first; then three for diagonals, or later records with multipliers. */
    Footprint forManySides() {
        int record = cellsWithMultipliers();
        return new Footprint(
                record,
                (2 * stageCells() + Math.max(3 * stageCells(), record)) * threads() * elementBytes,
                MOST_THREADS);
    }

    /** Steps have five stages and then such records, and take twice the registers. */
    Footprint forSteps() {
        int record = cellsWithMultipliers();
        return new Footprint(record, (5 * stageCells() + record) * threads() * elementBytes, MOST_THREADS / 2);
    }

    private int cellsWithMultipliers() {
        int levels = Integer.SIZE - Integer.numberOfLeadingZeros(teamSize - 1);
        return MESSAGE_CELLS + 2 * levels + 1;
    }

    /** Returns the fields of the {@code Tiling} of {@code banded_teams.cuh}. */
    long[] words(long teamsPerMatrix, long tasks, boolean sideBySide, Footprint footprint) {
        return new long[] {
            teamSize,
            teamsPerBlock,
            teamsPerMatrix,
            tiles,
            tasks,
            BandedProblem.bit(sideBySide),
            footprint.recordCells()
        };
    }

    /** Returns how many blocks the card runs at once. */
    int residentBlocks(Footprint footprint, Limits limits) {
        return limits.residentBlocks(
                threads(), footprint.sharedBytes() + STATIC_SHARED_BYTES, footprint.residentThreads() / threads());
    }

    /**
     * A block's shared memory, and how many of the kernel's threads a multiprocessor's registers hold. Each thread's
     * record has an odd number of cells, to spread records over the banks.
     */
    record Footprint(int recordCells, int sharedBytes, int residentThreads) {
        private boolean holds(int threads, Limits limits) {
            return threads <= residentThreads && limits.fits(sharedBytes + STATIC_SHARED_BYTES);
        }
    }
}
