package dev.ladder.cuda.banded;

import static dev.ladder.cuda.runtime.Limits.WARP;

import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Limits;

/** Launches {@code banded_sequential.cu}. */
record SequentialSolver(Sizes sizes, Access access, Limits limits) {
    private static final int STAGED_WARPS = 2;
    private static final int STREAMED_WARPS = 4;
    private static final int STREAMED_BYTES = 256;
    private static final int FEW_LINES_PER_MULTIPROCESSOR = 64;
    private static final int LONGEST_SHORT_LINE = 64;
    /** Fewer threads take turns where drafts would need more, down to one block. */
    private static final long MOST_DRAFT_BYTES = 1L << 32;
    /** The same beyond one part in so many of the card's memory. */
    private static final int MEMORY_PARTS = 16;

    /** How a thread reaches its line; see {@code banded_lines.cuh}. The names are those of C++. */
    enum Access {
        STAGED,
        FOLDED,
        STREAMED,
        /** Staged, for a periodic matrix without exchanges. */
        BORDERED
    }

    static SequentialSolver of(Sizes sizes, boolean sideBySide, Limits limits) {
        // A few long lines are bound by latency, which streaming hides even where its loads do not coalesce.
        boolean fewAndLong = sizes.lines() <= (long) FEW_LINES_PER_MULTIPROCESSOR * limits.multiprocessors()
                && sizes.order() > LONGEST_SHORT_LINE;
        Access natural = sideBySide || fewAndLong ? Access.STREAMED : Access.STAGED;
        Access periodic = sizes.pivoted() ? Access.FOLDED : Access.BORDERED;
        return new SequentialSolver(sizes, sizes.periodic() ? periodic : natural, limits);
    }

    /**
     * Each busy thread keeps a checkpoint for all of its stretches of rows but the first and the last. With pivoting, it
     * also has a draft of its line and a residual.
     */
    long scratchBytes() {
        long checkpoints = Math.max(Math.ceilDiv(sizes.order(), stretch()) - 2, 0);
        return busyLanes()
                * (checkpoints
                                * halfBandwidth()
                                * (upperRowBytes() + sizes.type().bytes())
                        + draftBytes());
    }

    private long draftBytes() {
        return sizes.pivoted() ? 2L * sizes.order() * sizes.type().bytes() : 0;
    }

    void solve(Call call) {
        StagedBlocks blocks = blocks();
        Packing packing = call.problem().packing();
        call.launch(Kernel.of(
                        "banded_sequential.cu",
                        "solveSequentially",
                        sizes.type(),
                        sizes.halfBandwidth(),
                        access,
                        packing,
                        sizes.pivoted()))
                .grid(blockCount())
                .block(blocks.threads())
                .shared(blocks.sharedBytes())
                .integer(call.scratchAddress())
                .integer(busyLanes())
                .run();
    }

    private int stretch() {
        int bytes = sizes.type().bytes();
        if (access == Access.STREAMED) {
            return STREAMED_BYTES / bytes / halfBandwidth();
        }
        return bytes > Double.BYTES ? 8 : 16;
    }

    /** With exchanges, a periodic matrix is eliminated as a pentadiagonal one. */
    private int halfBandwidth() {
        return access == Access.FOLDED ? 2 : sizes.halfBandwidth();
    }

    /** Returns the size of a row of U without its pivot. A row in a checkpoint has a probe besides. */
    private int upperRowBytes() {
        return (2 * halfBandwidth() + 1) * sizes.type().bytes();
    }

    /** Blocks have one warp until there are enough lines to fill the card, and wherever wider ones do not fit it. */
    private StagedBlocks blocks() {
        StagedBlocks wide = blocks(access == Access.STREAMED ? STREAMED_WARPS : STAGED_WARPS);
        boolean fills =
                limits.fits(wide.sharedBytes()) && sizes.lines() >= (long) wide.resident(limits) * wide.threads();
        return fills ? wide : blocks(1);
    }

    private StagedBlocks blocks(int warps) {
        int threads = warps * WARP;
        return access == Access.STREAMED
                ? new StagedBlocks(threads, threads * stretch() * upperRowBytes())
                : StagedBlocks.of(
                        warps, halfBandwidth(), stretch(), sizes.type().bytes());
    }

    private long blockCount() {
        StagedBlocks blocks = blocks();
        long budget = Math.min(MOST_DRAFT_BYTES, limits.memoryBytes() / MEMORY_PARTS);
        long affordable = budget / Math.max(draftBytes() * blocks.threads(), 1);
        return Math.clamp(affordable, 1, blocks.count(sizes.lines(), limits));
    }

    private long busyLanes() {
        return Math.min(sizes.lines(), blockCount() * blocks().threads());
    }
}
