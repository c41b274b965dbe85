package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Residuals and backward errors, for one right-hand side in each lane. Norms are a real for each lane and row, and start
 * as zeros.
 */
interface ResidualKernel {
    Variants<ResidualKernel> VARIANTS = Variants.of(ResidualTemplate.class);

    /** r -= A x, and {@code norms} += the magnitudes in each row of A. Each long row needs one more pack after r. */
    void subtract(MatrixValues matrix, Memory x, Memory r, Memory norms);

    /** The same for Aᵀ, without the extra packs. */
    void subtractTransposed(MatrixValues matrix, Memory x, Memory r, Memory norms);

    /**
     * Replaces the first of the norms by the row-wise backward error, or by {@code floor} if that is more. {@code tiny}
     * is the least normal number.
     */
    void backwardError(Memory b, Memory x, Memory r, Memory norms, int length, double floor, double tiny);
}
