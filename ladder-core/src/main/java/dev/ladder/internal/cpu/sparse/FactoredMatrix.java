package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.factors.NumericFactors;
import org.jspecify.annotations.Nullable;

/**
 * A matrix with its factors: all that a solve reads.
 *
 * @param scales the row scales, by row of G
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
public record FactoredMatrix(MatrixValues values, NumericFactors factors, double[] scales) {
    /** Computes the factors, under a meter if there is one. */
    void factor(@Nullable DriftMeter meter) {
        if (meter == null) {
            factors.factor(values.packs);
        } else {
            factors.factor(values.packs, meter);
        }
    }
}
