package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.runtime.Variants;

/** The Thomas algorithm straight on real arrays. It rounds as {@link EliminationKernel} does. */
interface ArrayKernel {
    Variants<ArrayKernel> VARIANTS = Variants.of(ArrayTemplate.class);

    /**
     * Writes the solution to x and the pivots to an array of the same length, which is the order and not 0. Returns
     * false if the system may have failed, or is pivoted and may need an exchange.
     */
    boolean solve(Object[] diagonals, boolean pivoted, Object b, Object x, Object pivots);
}
