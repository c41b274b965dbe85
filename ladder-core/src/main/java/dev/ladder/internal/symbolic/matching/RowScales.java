package dev.ladder.internal.symbolic.matching;

import static dev.ladder.internal.symbolic.matching.Magnitudes.BIAS;
import static dev.ladder.internal.symbolic.matching.Magnitudes.FRACTION_BITS;

import dev.ladder.data.ElementType;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Powers of two that even out a matrix's rows, after weighting its columns. They matter only to the choice of pivots.
 *
 * <p>A row's largest entry becomes about 1. Elimination can sum a long row's entries into one, which would then be
 * taken as a pivot and fill all later rows. So such a row is scaled by its sum, and a little further.
 */
public final class RowScales {
    /** A matrix whose lines are no longer than this is not searched for rows with large sums. */
    private static final int SHORT_LINE = 128;

    /** The doublings by which a row's sum may exceed its largest entry without effect, so that few rows are affected. */
    private static final int FREE_SUM = 5;

    /** Each doubling beyond those lowers the scale by so many, until it is {@link #FURTHER} below the inverse of the sum. */
    private static final int RAMP = 3;

    private static final int FURTHER = 3;

    /** Multipliers of the inverse of this are still well within the guard's limit. */
    private static final double AVOIDANCE = 1.0 / 32;

    /** The exponent below which the largest entry of a column, scaled and weighted, shows that the weights misfit. */
    private static final int LEAST_COLUMN = -8;

    /** Keeps a weighted exponent positive, unless its entry is unusable. */
    private static final int OFFSET = 2048;

    /** By row. */
    public final double[] scales;

    private final Magnitudes magnitudes;
    private final int[] pointers;
    private final int[] rows;
    private final short[] logarithms;
    private final short[] weights;
    /** Each row's largest weighted exponent, with the bias and the offset; 0 if it has none. */
    private final int[] largest;

    private float @Nullable [] sums;
    private int @Nullable [] leastInRow;

    /** Takes the length of the matrix's longest row or column. */
    public RowScales(ElementType<?> type, Magnitudes magnitudes, short @Nullable [] weights, int longestLine) {
        Pattern pattern = magnitudes.pattern;
        int order = pattern.order();
        this.magnitudes = magnitudes;
        this.weights = weights == null ? new short[order] : weights;
        pointers = pattern.pointers();
        rows = pattern.indices();
        logarithms = magnitudes.logarithms;
        largest = new int[order];
        for (int from = 0, end = logarithms.length; from < end; from = Pattern.runEnd(from, end)) {
            noteLargest(from, Pattern.runEnd(from, end));
        }
        if (longestLine > SHORT_LINE) {
            sums = new float[order];
            for (int from = 0, end = logarithms.length; from < end; from = Pattern.runEnd(from, end)) {
                addUp(from, Pattern.runEnd(from, end), sums);
            }
        }
        int limit = type.isSinglePrecision() ? -Float.MIN_EXPONENT : -Double.MIN_EXPONENT;
        scales = new double[order];
        for (int row = 0; row < order; row++) {
            scales[row] = scale(row, limit);
        }
    }

    public static double[] ones(int order) {
        double[] scales = new double[order];
        Arrays.fill(scales, 1);
        return scales;
    }

    private int weighted(int entry) {
        return (logarithms[entry] >> FRACTION_BITS) + weights[magnitudes.columns[entry]] + OFFSET;
    }

    private void noteLargest(int from, int to) {
        for (int p = from; p < to; p++) {
            largest[rows[p]] = Math.max(largest[rows[p]], weighted(p));
        }
    }

    private void addUp(int from, int to, float[] sums) {
        for (int p = from; p < to; p++) {
            int biased = weighted(p) - largest[rows[p]] + Float.MAX_EXPONENT;
            sums[rows[p]] += Float.intBitsToFloat(Math.max(biased, 0) << (Float.PRECISION - 1));
        }
    }

    private double scale(int row, int limit) {
        int exponent = largest[row] == 0 ? 0 : BIAS + OFFSET - largest[row];
        if (sums != null && sums[row] > 1 << FREE_SUM) {
            int sum = Math.getExponent(sums[row]);
            exponent -= Math.min(RAMP * (sum - FREE_SUM), sum + FURTHER);
        }
        // No entry is scaled down into underflow.
        if (exponent < 0 && exponent + (magnitudes.least >> FRACTION_BITS) - BIAS < -limit) {
            exponent = Math.max(exponent, Math.min(0, -limit - Math.min(0, leastExponent(row))));
        }
        long biased = (long) Math.max(-limit, Math.min(exponent, limit)) + Double.MAX_EXPONENT;
        return Double.longBitsToDouble(biased << (Double.PRECISION - 1));
    }

    private int leastExponent(int row) {
        if (leastInRow == null) {
            leastInRow = new int[largest.length];
            for (int p = 0; p < logarithms.length; p++) {
                if (logarithms[p] > 0) {
                    leastInRow[rows[p]] = Math.min(leastInRow[rows[p]], (logarithms[p] >> FRACTION_BITS) - BIAS);
                }
            }
        }
        return leastInRow[row];
    }

    /** Returns the scales with those of rows with large sums lowered further, so that even the largest pivots avoid them. */
    public double[] avoidingLongRows() {
        double[] lowered = scales.clone();
        for (int row = 0; sums != null && row < lowered.length; row++) {
            lowered[row] *= sums[row] >= 2 << FREE_SUM ? AVOIDANCE : 1;
        }
        return lowered;
    }

    /** Returns whether the weights undo the columns' units, so that each column has an entry near its row's largest. */
    public boolean weightsFit() {
        int column = 0;
        while (column < largest.length && fits(column)) {
            column++;
        }
        return column == largest.length;
    }

    private boolean fits(int column) {
        boolean empty = true;
        for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
            if (logarithms[p] > 0) {
                if (weighted(p) - largest[rows[p]] >= LEAST_COLUMN) {
                    return true;
                }
                empty = false;
            }
        }
        return empty;
    }
}
