package dev.ladder.internal.symbolic.matching;

import dev.ladder.internal.symbolic.Pattern;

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

    final Pattern pattern;
    /** The column of each entry. */
    final int[] columns;

    final short[] logarithms;
    /** 0 for a row without a usable entry. */
    final int[] largestInRow;

    int least = Short.MAX_VALUE;

    private long fingerprint;
    private int firstNotFinite = -1;

    /** Takes the {@link Pattern#entryColumns}. All entries must then be {@link #set}, in order. */
    public Magnitudes(Pattern pattern, int[] columns) {
        this.pattern = pattern;
        this.columns = columns;
        logarithms = new short[pattern.entries()];
        largestInRow = new int[pattern.order()];
    }

    /** Gives a run of entries the first of these magnitudes. */
    public void set(int from, int to, double[] magnitudes) {
        int[] rows = pattern.indices();
        int shift = Double.PRECISION - 1 - FRACTION_BITS;
        long hash = fingerprint;
        int smallest = least;
        for (int entry = from; entry < to; entry++) {
            double magnitude = magnitudes[entry - from];
            int logarithm = (int) (Double.doubleToRawLongBits(magnitude) >>> shift);
            if (logarithm >= 1 << FRACTION_BITS && logarithm < (2 * Double.MAX_EXPONENT + 1) << FRACTION_BITS) {
                logarithm += RAISE << FRACTION_BITS;
            } else if (magnitude > 0 && magnitude < 1) {
                logarithm = (int) (Double.doubleToRawLongBits(magnitude * 0x1p64) >>> shift);
            } else {
                logarithm = UNUSABLE;
                firstNotFinite = magnitude == 0 || firstNotFinite >= 0 ? firstNotFinite : entry;
            }
            logarithms[entry] = (short) logarithm;
            hash = hash * 0x5851F42D4C957F2DL + logarithm;
            smallest = Math.min(smallest, logarithm & Character.MAX_VALUE);
            largestInRow[rows[entry]] = Math.max(largestInRow[rows[entry]], logarithm);
        }
        fingerprint = hash;
        least = smallest;
    }

    /** Returns the first entry that is infinite or NaN, or -1. */
    public int firstNotFinite() {
        return firstNotFinite;
    }

    /** Returns a hash. Magnitudes that share it almost surely lead to the same plan. */
    public long fingerprint() {
        return fingerprint;
    }
}
