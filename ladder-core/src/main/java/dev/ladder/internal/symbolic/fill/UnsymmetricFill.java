package dev.ladder.internal.symbolic.fill;

import dev.ladder.internal.symbolic.Pattern;

/**
 * The exact cost of LU with diagonal pivots.
 *
 * @param entries the entries of L + U
 */
public record UnsymmetricFill(long entries, double flops) {
    /** Counts for a pattern permuted symmetrically. Gives up, with infinite flops, beyond {@code flopLimit}. */
    public static UnsymmetricFill of(Pattern pattern, int[] order, double flopLimit) {
        FixedPivotFill fill = new FixedPivotFill(pattern, order, order, pattern.entries(), _ -> {});
        double flops = 0;
        for (int column = 0; column < order.length; column++) {
            fill.addColumn(0);
            flops += fill.lastFlops();
            if (flops > flopLimit) {
                return new UnsymmetricFill(fill.entries(), Double.POSITIVE_INFINITY);
            }
        }
        return new UnsymmetricFill(fill.entries(), flops);
    }
}
