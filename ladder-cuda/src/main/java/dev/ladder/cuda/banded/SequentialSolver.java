package dev.ladder.cuda.banded;

import dev.ladder.cuda.runtime.Device;
import dev.ladder.cuda.runtime.Kernel;

/** Launches {@code banded_sequential.cu}. */
final class SequentialSolver {
    private SequentialSolver() {}

    /** Each busy thread keeps a checkpoint for all of its stretches of rows but the first and the last. */
    static long scratchBytes(Sizes sizes, Device device) {
        long checkpoints = Math.max(Math.ceilDiv(sizes.order(), WarpBlocks.ROWS) - 2, 0);
        int checkpointBytes = reach(sizes) * (2 * reach(sizes) + 1) * sizes.type().bytes();
        return busyLanes(sizes, blocks(sizes, device)) * checkpoints * checkpointBytes;
    }

    /** A periodic matrix is eliminated as a pentadiagonal one. */
    private static int reach(Sizes sizes) {
        return sizes.periodic() ? 2 : sizes.reach();
    }

    private static WarpBlocks blocks(Sizes sizes, Device device) {
        return WarpBlocks.of(sizes.lines(), reach(sizes), sizes.type().bytes(), device);
    }

    private static long busyLanes(Sizes sizes, WarpBlocks blocks) {
        return Math.min(sizes.lines(), (long) blocks.count() * WarpBlocks.WARP);
    }

    static void solve(Call call) {
        Sizes sizes = call.problem().sizes();
        WarpBlocks blocks = blocks(sizes, call.gpu().device());
        call.launch(Kernel.of("banded_sequential.cu", "solveSequentially", sizes.type(), sizes.reach(), sizes.periodic()))
                .grid(blocks.count())
                .block(WarpBlocks.WARP)
                .shared(blocks.sharedBytes())
                .integer(call.scratchAddress())
                .integer(busyLanes(sizes, blocks))
                .run();
    }
}
