package dev.ladder.internal.backend.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.internal.symbolic.fill.FactorPattern;

/**
 * When factors G = L U with given pivots can be trusted. Rounding makes them the exact factors of G + E, with |E| about
 * eps |L| |U| (Higham, Accuracy and Stability of Numerical Algorithms, 2002, theorem 9.3). No test changes when rows are
 * scaled by powers of two.
 *
 * <p>The pivots are <em>unstable</em> from the row on by which both of these have happened:
 *
 * <ul>
 *   <li>A row has <em>grown</em>: a multiple of a row of U that was subtracted from it exceeds it {@link #growthLimit}
 *       times, in the sums of their magnitudes.
 *   <li>A row is not <em>tame</em>: the products subtracted from its diagonal entry exceed that {@link #TAME} times.
 *       All rows of a dominant or definite matrix are tame, however its columns are scaled.
 * </ul>
 *
 * <p>Both hold of a row whose multiplier underflowed, if that can have lost as much as such growth would.
 *
 * <p>A pivot is <em>noise</em> if it is at most {@link #NOISE} eps times those products.
 *
 * <p>Noise can also gather over many rows, and then the spectral radius of |G^-1| |L| |U| reaches 1 / eps. Each of
 * {@link #PROBES} probes takes two steps of the power method towards it: z becomes the solution for |L| |U| |z| / max
 * |z|, times pseudo-random weights, from z = 1. Probe 0's second step takes its signs from z and G's diagonal instead,
 * which is exact for a Laplacian. G is singular to working precision if max |z| eps then reaches {@link #SINGULAR}, and
 * the largest entry marks a dependent column. A probe that overflows says nothing.
 */
public final class CsrAudit {
    // csr_audit.cu mirrors these, and weight.
    public static final double TAME = 2;
    public static final double NOISE = 4;
    public static final double SINGULAR = 0.25;
    public static final int PROBES = 2;

    private CsrAudit() {}

    /**
     * Leaves a backward error of at most about 1e-10, or 1e-4 in single precision. It admits the growth that fresh
     * pivots from threshold pivoting have on circuit and optimisation matrices.
     */
    public static double growthLimit(ElementType<?> type) {
        return type.isSinglePrecision() ? 0x1p10 : 0x1p20;
    }

    public static double leastNormal(ElementType<?> type) {
        return type.isSinglePrecision() ? Float.MIN_NORMAL : Double.MIN_NORMAL;
    }

    /** Returns a pseudo-random number whose magnitude is from 1/2 to 1. */
    public static double weight(int row, int probe, int step) {
        int hash = (4 * row + 2 * probe + step + 1) * 0x9E3779B1;
        hash = (hash ^ hash >>> 15) * 0x85EBCA6B;
        hash = (hash ^ hash >>> 13) * 0xC2B2AE35;
        return hash * 0x1p-32 + (hash < 0 ? -0.5 : 0.5);
    }

    /** Returns for each position of an entry L(i, k) that of U(k, i), or {@link FactorPattern#ABSENT}. */
    public static int[] mirrors(FactorPattern pattern) {
        int[] mirrors = new int[pattern.entries()];
        for (int i = 0; i < pattern.order; i++) {
            for (int p = pattern.pointers[i]; p < pattern.lowerEnds[i]; p++) {
                mirrors[p] = pattern.cholesky ? p : pattern.position(pattern.columns[p], i);
            }
        }
        return mirrors;
    }
}
