package dev.ladder.cuda.banded;

import dev.ladder.cuda.runtime.Device;
import dev.ladder.cuda.runtime.Kernel;

/** Launches {@code banded_sequential.cu}. */
final class SequentialSolver {
    private static final int WARPS_IN_STEP = 2;

    private SequentialSolver() {}

    /** Each busy thread keeps a checkpoint for all of its stretches of rows but the first and the last. */
    static long scratchBytes(Sizes sizes, Device device) {
        long checkpoints = Math.max(Math.ceilDiv(sizes.order(), stretch(sizes)) - 2, 0);
        int checkpointBytes =
                reach(sizes) * (2 * reach(sizes) + 1) * sizes.type().bytes();
        return busyLanes(sizes, device) * checkpoints * checkpointBytes;
    }

    private static int stretch(Sizes sizes) {
        return sizes.type().bytes() > Double.BYTES ? 8 : 16;
    }

    /** A periodic matrix is eliminated as a pentadiagonal one. */
    private static int reach(Sizes sizes) {
        return sizes.periodic() ? 2 : sizes.reach();
    }

    /** Blocks have one warp until there are enough lines to fill the card. */
    private static StagedBlocks blocks(Sizes sizes, Device device) {
        StagedBlocks wide = StagedBlocks.of(
                WARPS_IN_STEP, reach(sizes), stretch(sizes), sizes.type().bytes());
        boolean fillsCard = sizes.lines() >= (long) wide.resident(device) * wide.threads();
        return fillsCard
                ? wide
                : StagedBlocks.of(1, reach(sizes), stretch(sizes), sizes.type().bytes());
    }

    private static long busyLanes(Sizes sizes, Device device) {
        StagedBlocks blocks = blocks(sizes, device);
        return Math.min(sizes.lines(), (long) blocks.count(sizes.lines(), device) * blocks.threads());
    }

    static void solve(Call call) {
        Sizes sizes = call.problem().sizes();
        Device device = call.gpu().device();
        StagedBlocks blocks = blocks(sizes, device);
        call.launch(Kernel.of(
                        "banded_sequential.cu",
                        "solveSequentially",
                        sizes.type(),
                        sizes.reach(),
                        sizes.periodic(),
                        call.problem().packing()))
                .grid(blocks.count(sizes.lines(), device))
                .block(blocks.threads())
                .shared(blocks.sharedBytes())
                .integer(call.scratchAddress())
                .integer(busyLanes(sizes, device))
                .run();
    }
}
