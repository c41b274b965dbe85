package dev.ladder.internal.symbolic.matching;

import dev.ladder.internal.symbolic.Pattern;

/**
 * Diagonal scalings: entry (i, j) becomes {@code rows[i] * a(i, j) * columns[j]}, in the matrix's own numbering. Each
 * factor is a power of two, so applying it rounds nothing.
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
public record Scaling(double[] rows, double[] columns) {
    /** Returns the scaling that brings the largest magnitude of each row, and then of each column, into [1, 2). */
    public static Scaling equilibrating(Pattern pattern, double[] magnitudes) {
        int[] pointers = pattern.pointers();
        int[] indices = pattern.indices();
        double[] rows = new double[pattern.order()];
        // Only exponents matter, and integers compare without branches.
        int[] rowExponents = new int[pattern.order()];
        for (int p = 0, end = pattern.entries(); p < end; p++) {
            rowExponents[indices[p]] = Math.max(rowExponents[indices[p]], biasedExponent(magnitudes[p]));
        }
        for (int row = 0; row < rows.length; row++) {
            rows[row] = normalizer(rowExponents[row]);
        }
        double[] columns = new double[pattern.order()];
        for (int column = 0; column < columns.length; column++) {
            int largest = 0;
            for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
                largest = Math.max(largest, biasedExponent(rows[indices[p]] * magnitudes[p]));
            }
            columns[column] = normalizer(largest);
        }
        return new Scaling(rows, columns);
    }

    public short[] columnExponents() {
        short[] exponents = new short[columns.length];
        for (int column = 0; column < exponents.length; column++) {
            exponents[column] = (short) Math.getExponent(columns[column]);
        }
        return exponents;
    }

    /** Returns 2^exponent, for the exponents of normal numbers. */
    static double powerOfTwo(int exponent) {
        return Double.longBitsToDouble((long) (exponent + Double.MAX_EXPONENT) << (Double.PRECISION - 1));
    }

    private static int biasedExponent(double magnitude) {
        return Math.getExponent(magnitude) + Double.MAX_EXPONENT;
    }

    /** Leaves alone a line that is zero, subnormal or not finite. */
    private static double normalizer(int biasedExponent) {
        int exponent = biasedExponent - Double.MAX_EXPONENT;
        return exponent < Double.MIN_EXPONENT || exponent > Double.MAX_EXPONENT
                ? 1
                : powerOfTwo(Math.max(-exponent, Double.MIN_EXPONENT));
    }
}
