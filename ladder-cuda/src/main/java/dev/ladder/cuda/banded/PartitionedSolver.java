package dev.ladder.cuda.banded;

import static dev.ladder.cuda.runtime.Limits.WARP;

import dev.ladder.cuda.runtime.Kernel;

/** Launches {@code banded_partitioned.cu}, on as many lines at a time as a bounded work space holds. */
final class PartitionedSolver {
    private static final String FILE = "banded_partitioned.cu";
    private static final int CHUNK_ROWS = 16;
    private static final int UNKNOWNS_PER_ROUND = 1 << 24;
    /** Up to this order, an unpivoted matrix that needs pivots is left to sequential elimination. */
    private static final int LONGEST_UNCHECKED = 1 << 15;

    private static final int CLASSIFYING_BLOCK = 256;
    private static final int CLASSIFYING_BLOCKS_PER_MULTIPROCESSOR = 6;

    private final Call call;
    private final Sizes sizes;

    PartitionedSolver(Call call) {
        this.call = call;
        this.sizes = call.problem().sizes();
    }

    /** The segments come first. Then each row of a chunk has a residual, and a draft of the unknowns in it. */
    static long scratchBytes(Sizes sizes) {
        long tasks = Math.ceilDiv(linesPerRound(sizes) * chunks(sizes), WARP) * WARP;
        return segmentsBytes(sizes)
                + tasks
                        * 2
                        * (CHUNK_ROWS + sizes.halfBandwidth())
                        * sizes.type().bytes();
    }

    private static long segmentsBytes(Sizes sizes) {
        long bytes = linesPerRound(sizes) * chunks(sizes) * sizes.segmentBytes();
        return CudaBanded.aligned(bytes);
    }

    private static long linesPerRound(Sizes sizes) {
        return Math.clamp(UNKNOWNS_PER_ROUND / sizes.order(), 1, sizes.lines());
    }

    private static int chunks(Sizes sizes) {
        return Math.ceilDiv(sizes.order(), CHUNK_ROWS);
    }

    void solve() {
        if (!call.problem().system().pivoted()) {
            classify();
        }
        for (long first = 0; first < sizes.lines(); first += linesPerRound(sizes)) {
            long lines = Math.min(linesPerRound(sizes), sizes.lines() - first);
            SeparatorTree tree = new SeparatorTree(call, first, lines, chunks(sizes), SeparatorTree.Origin.PARTITIONED);
            overChunks("reduceChunks", tree);
            tree.solve();
            overChunks("draftChunks", tree);
            if (refines()) {
                overChunks("reduceResiduals", tree);
                new SeparatorTree(call, first, lines, chunks(sizes), SeparatorTree.Origin.RESIDUALS).solve();
                overChunks("correctChunks", tree);
            }
            overChunks("finishChunks", tree);
        }
    }

    private boolean refines() {
        return sizes.pivoted() || sizes.order() > LONGEST_UNCHECKED;
    }

    private void classify() {
        long rows = (long) call.problem().system().count() * sizes.order();
        int resident = call.gpu().limits().residentBlocks(CLASSIFYING_BLOCK, 0, CLASSIFYING_BLOCKS_PER_MULTIPROCESSOR);
        call.launch(Kernel.of(FILE, "classifyMatrices", sizes.type(), sizes.halfBandwidth()))
                .grid(Math.min(Math.ceilDiv(rows, CLASSIFYING_BLOCK), resident))
                .block(CLASSIFYING_BLOCK)
                .flag(call.problem().sideBySide())
                .run();
    }

    private void overChunks(String kernel, SeparatorTree tree) {
        StagedBlocks blocks = StagedBlocks.of(
                1, sizes.halfBandwidth(), CHUNK_ROWS, sizes.type().bytes());
        call.launch(Kernel.of(FILE, kernel, sizes.type(), sizes.halfBandwidth()))
                .grid(blocks.count(tree.lines() * chunks(sizes), call.gpu().limits()))
                .block(blocks.threads())
                .shared(blocks.sharedBytes())
                .struct(tree.words())
                .struct(
                        call.scratchAddress() + segmentsBytes(sizes),
                        BandedProblem.bit(call.problem().sideBySide()))
                .run();
    }
}
