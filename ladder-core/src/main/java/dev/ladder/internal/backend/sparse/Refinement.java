package dev.ladder.internal.backend.sparse;

import dev.ladder.data.ElementType;

/**
 * When iterative refinement stops. It watches the row-wise backward error, the largest |b - A x|(i) / (|A(i, :)|₁ |x|∞ +
 * |b(i)|), which bounds the normwise one and is blind to the scaling of rows. A solution is corrected while its error is
 * above the target and has at least halved in the last step (Arioli, Demmel and Duff, SIAM J. Matrix Anal. Appl. 10,
 * 1989).
 *
 * @param target the error that needs no correction
 * @param acceptable the largest final error of a sound solution
 */
public record Refinement(double target, double acceptable) {
    public static final int MOST_CORRECTIONS = 10;

    /** A first solution with a backward error of at most so many epsilons needs no correction. */
    public static final int SUFFICIENT = 16;

    /** The rounding errors of the residual itself grow like the square root of the longest row or column. */
    public static Refinement of(ElementType<?> type, EntryMap entries) {
        return new Refinement(4 * type.epsilon(), Math.max(16, Math.sqrt(entries.longestLine())) * type.epsilon());
    }

    /**
     * Returns the share of the largest term |A(i, j) x(j)| beyond which a first residual calls for a correction, whatever
     * the backward error. That goes by the largest unknown, and misses errors in far smaller ones; but the terms do not
     * change with the units of the columns.
     */
    public double termShare() {
        return 4 * acceptable;
    }
}
