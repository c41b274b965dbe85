package dev.ladder.internal.symbolic.matching;

import static dev.ladder.internal.symbolic.Pattern.runEnd;
import static dev.ladder.internal.symbolic.matching.Magnitudes.FRACTION_BITS;

import dev.ladder.internal.symbolic.Pattern;

/**
 * The scaling that brings the largest entry of each row, and then of each column, near 1. An entry's <em>share</em> is
 * {@link #WHOLE} plus its logarithm less that of its row's largest, so it is positive if the entry is usable.
 */
public final class Equilibration {
    static final int WHOLE = -Magnitudes.UNUSABLE;

    /** A diagonal entry so many doublings below its column's largest is unlikely to serve as a pivot. */
    private static final int WEAK_DIAGONAL = 7;

    /** Among columns of very different units, only a matching's weights are sure to keep a dominant diagonal. */
    private static final int WIDEST_UNITS = 8;

    final Magnitudes magnitudes;
    /** By column. */
    final int[] largestShares;
    /** By column, one place late. The first place takes what is not on the diagonal. */
    final int[] diagonalShares;

    public Equilibration(Magnitudes magnitudes) {
        this.magnitudes = magnitudes;
        largestShares = new int[magnitudes.pattern.order()];
        diagonalShares = new int[largestShares.length + 1];
        for (int from = 0, end = magnitudes.logarithms.length; from < end; from = runEnd(from, end)) {
            noteShares(from, runEnd(from, end));
        }
    }

    private void noteShares(int from, int to) {
        int[] rows = magnitudes.pattern.indices();
        for (int p = from; p < to; p++) {
            int column = magnitudes.columns[p];
            int share = WHOLE + magnitudes.logarithms[p] - magnitudes.largestInRow[rows[p]];
            largestShares[column] = Math.max(largestShares[column], share);
            diagonalShares[(column + 1) & (Pattern.differ(rows[p], column) - 1)] = share;
        }
    }

    /** Returns whether the diagonal is strong enough to need no matching. */
    public boolean hasStrongDiagonal() {
        for (int column = 0; column < largestShares.length; column++) {
            if ((WHOLE - largestShares[column]) >> FRACTION_BITS > WIDEST_UNITS
                    || largestShares[column] - diagonalShares[column + 1] > WEAK_DIAGONAL << FRACTION_BITS) {
                return false;
            }
        }
        return true;
    }

    public short[] weights() {
        short[] weights = new short[largestShares.length];
        for (int column = 0; column < weights.length; column++) {
            int weight = (WHOLE - largestShares[column]) >> FRACTION_BITS;
            weights[column] = (short) (weight > -Double.MIN_EXPONENT ? 0 : weight);
        }
        return weights;
    }
}
