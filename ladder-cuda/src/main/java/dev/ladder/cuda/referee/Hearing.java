package dev.ladder.cuda.referee;

import static dev.ladder.cuda.runtime.Limits.WARP;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;
import dev.ladder.cuda.runtime.Limits;

/**
 * Launches {@code referee.cu} on what a call's other kernels have left at these device addresses.
 *
 * @param factorCodes the codes that factoring gave, or 0 unless this is a solve with stored factors
 * @param findings bits for each matrix, or 0 if the call is unpivoted
 * @param pending a flag for each line
 */
public record Hearing(long codes, long factorCodes, long findings, long pending, boolean allowsSingular) {
    private static final int WARPS_PER_BLOCK = 4;
    private static final int BLOCKS_PER_MULTIPROCESSOR = 4;
    /** Bounds the warps' slots together, unless one alone is larger. */
    private static final long MOST_SCRATCH_BYTES = 1L << 28;

    /** Returns the scratch memory for a pivoted call with so many lines, or matrices if there are none. */
    public static long scratchBytes(Limits limits, Docket.Band band, long lines) {
        return warps(limits, band.slotBytes(), lines) * band.slotBytes();
    }

    private static long warps(Limits limits, long slotBytes, long lines) {
        int blocks = limits.residentBlocks(WARPS_PER_BLOCK * WARP, 0, BLOCKS_PER_MULTIPROCESSOR);
        long useful = Math.min(lines, (long) WARPS_PER_BLOCK * blocks);
        return Math.clamp(MOST_SCRATCH_BYTES / Math.max(slotBytes, 1), 1, useful);
    }

    /** Spare warps share out the lines of a matrix, and each factors it for itself. */
    public void settle(Gpu gpu, Docket docket, long scratchAddress) {
        boolean pivoted = findings != 0;
        long slotBytes = pivoted ? docket.band().slotBytes() : 0;
        long warps = warps(gpu.limits(), slotBytes, docket.matrices() * Math.max(docket.sidesPerMatrix(), 1));
        long shares = Math.max(warps / docket.matrices(), 1);
        Launch launch =
                gpu.launch(Kernel.of("referee.cu", "referee", docket.band().type(), pivoted));
        launch.grid(Math.ceilDiv(warps, WARPS_PER_BLOCK))
                .block(WARPS_PER_BLOCK * WARP)
                .struct(docket.words(launch))
                .struct(
                        codes,
                        factorCodes,
                        findings,
                        pending,
                        allowsSingular ? 1 : 0,
                        shares,
                        warps,
                        scratchAddress,
                        slotBytes)
                .run();
    }
}
