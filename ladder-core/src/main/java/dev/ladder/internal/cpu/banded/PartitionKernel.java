package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.runtime.Variants;

/** The arithmetic of a {@link Partition}. {@code tiny} is near the square root of the smallest normal number. */
interface PartitionKernel {
    Variants<PartitionKernel> VARIANTS = Variants.of(PartitionTemplate.class);

    /**
     * Returns whether each of some rows of a tridiagonal band is dominant, strictly so unless it has both neighbours,
     * with a diagonal entry between {@code tiny} and its inverse. In a matrix of such rows, every weak row is chained
     * to a strict one, so it is nonsingular (Taussky, 1949), and elimination in any order is stable without pivoting.
     */
    boolean isDominant(Band band, int from, int to, double tiny);

    /**
     * Eliminates all unknowns but the first and last, whose rows become neighbours in a tridiagonal system. The band is
     * one pack wide. Stops with false if one of the rows between them is not dominant.
     */
    boolean condense(Band band, Sides sides, double tiny);
}
