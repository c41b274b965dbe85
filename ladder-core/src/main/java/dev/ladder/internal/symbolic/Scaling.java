package dev.ladder.internal.symbolic;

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
        for (int p = 0; p < pattern.entries(); p++) {
            if (magnitudes[p] > rows[indices[p]]) {
                rows[indices[p]] = magnitudes[p];
            }
        }
        for (int row = 0; row < rows.length; row++) {
            rows[row] = normalizer(rows[row]);
        }
        double[] columns = new double[pattern.order()];
        for (int column = 0; column < columns.length; column++) {
            double largest = 0;
            for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
                largest = Math.max(largest, rows[indices[p]] * magnitudes[p]);
            }
            columns[column] = normalizer(largest);
        }
        return new Scaling(rows, columns);
    }

    private static double normalizer(double magnitude) {
        return magnitude > 0 && Double.isFinite(magnitude) ? Math.scalb(1.0, -Math.getExponent(magnitude)) : 1;
    }
}
