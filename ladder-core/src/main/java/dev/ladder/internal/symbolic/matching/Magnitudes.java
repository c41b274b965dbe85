package dev.ladder.internal.symbolic.matching;

import dev.ladder.internal.symbolic.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The sizes of a matrix's entries, to an eighth of a doubling: all that matchings and scalings need. The bits of a
 * positive double, read as an integer, are a piecewise linear logarithm, which is much cheaper than a true one.
 *
 * <p>Scalings are powers of two, so applying them rounds nothing. A column's <em>weight</em> is such an exponent.
 */
public final class Magnitudes {
    /** A doubling raises a logarithm by 2 to this power. */
    static final int FRACTION_BITS = 3;

    /** Stands for an entry that is zero or not finite. No weight brings it near the others, which are positive. */
    static final short UNUSABLE = Short.MIN_VALUE;

    /** Subnormal numbers are first raised by so many doublings. */
    private static final int RAISE = 64;

    /** The exponent that the logarithm of 1 has. */
    static final int BIAS = Double.MAX_EXPONENT + RAISE;

    /** An equilibrated diagonal entry so many doublings below its column's largest is unlikely to serve as a pivot. */
    private static final int WEAK_DIAGONAL = 7;

    /** Among columns of very different units, only a matching's weights are sure to keep a dominant diagonal. */
    private static final int WIDEST_UNITS = 8;

    final Pattern pattern;
    final short[] logarithms;
    /** 0 for a row without a usable entry. */
    final int[] largestInRow;

    int least = Short.MAX_VALUE;

    private final int[] rows;
    private long fingerprint;
    private int firstNotFinite = -1;

    /** Each entry must then be {@link #set}, in order. */
    public Magnitudes(Pattern pattern) {
        this.pattern = pattern;
        rows = pattern.indices();
        logarithms = new short[pattern.entries()];
        largestInRow = new int[pattern.order()];
    }

    public void set(int entry, double magnitude) {
        int shift = Double.PRECISION - 1 - FRACTION_BITS;
        int logarithm;
        if (magnitude >= Double.MIN_NORMAL && magnitude <= Double.MAX_VALUE) {
            logarithm = (int) (Double.doubleToRawLongBits(magnitude) >> shift) + (RAISE << FRACTION_BITS);
        } else if (magnitude > 0 && magnitude < 1) {
            logarithm = (int) (Double.doubleToRawLongBits(Math.scalb(magnitude, RAISE)) >> shift);
        } else {
            logarithms[entry] = UNUSABLE;
            fingerprint = mixed(0);
            firstNotFinite = magnitude == 0 || firstNotFinite >= 0 ? firstNotFinite : entry;
            return;
        }
        logarithms[entry] = (short) logarithm;
        fingerprint = mixed(logarithm);
        least = Math.min(least, logarithm);
        largestInRow[rows[entry]] = Math.max(largestInRow[rows[entry]], logarithm);
    }

    private long mixed(int logarithm) {
        return fingerprint * 0x5851F42D4C957F2DL + logarithm;
    }

    /** Returns the first entry that is infinite or NaN, or -1. */
    public int firstNotFinite() {
        return firstNotFinite;
    }

    /** Returns a hash. Magnitudes that share it almost surely lead to the same plan. */
    public long fingerprint() {
        return fingerprint;
    }

    /** Returns the weights that bring each column's largest entry near 1, once each row's is. */
    short[] equilibratingWeights() {
        short[] weights = new short[pattern.order()];
        for (int column = 0; column < weights.length; column++) {
            equilibrate(column, weights);
        }
        return weights;
    }

    /** Returns the same if the diagonal is then strong enough to need no matching, or else null. */
    public short @Nullable [] weightsOfStrongDiagonal() {
        short[] weights = new short[pattern.order()];
        int column = 0;
        while (column < weights.length && equilibrate(column, weights)) {
            column++;
        }
        return column == weights.length ? weights : null;
    }

    private boolean equilibrate(int column, short[] weights) {
        int largest = UNUSABLE;
        int diagonal = UNUSABLE;
        for (int p = pattern.pointers()[column], end = pattern.pointers()[column + 1]; p < end; p++) {
            int row = rows[p];
            int exponent = (logarithms[p] >> FRACTION_BITS) - (largestInRow[row] >> FRACTION_BITS);
            largest = Math.max(largest, exponent);
            diagonal += (exponent - UNUSABLE) & (Pattern.differ(row, column) - 1);
        }
        weights[column] = (short) (largest < Double.MIN_EXPONENT ? 0 : -largest);
        return largest >= -WIDEST_UNITS && diagonal >= largest - WEAK_DIAGONAL;
    }
}
