package dev.ladder.internal.cpu.sparse;

import org.jspecify.annotations.Nullable;

/**
 * A matrix with its factors: all that a solve reads.
 *
 * @param scales the row scales, by row of G
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
public record FactoredMatrix(MatrixValues values, NumericFactors factors, double[] scales) {
    /** Returns scales that go by row of A in the order of G's rows. */
    public static double[] inOrder(double[] rowScales, int[] rowOrder) {
        double[] ordered = new double[rowOrder.length];
        for (int k = 0; k < ordered.length; k++) {
            ordered[k] = rowScales[rowOrder[k]];
        }
        return ordered;
    }

    /** Computes the factors, under a meter if there is one. */
    public void factor(@Nullable DriftMeter meter) {
        if (meter == null) {
            factors.factor(values.packs);
        } else {
            factors.factor(values.packs, meter);
        }
    }
}
