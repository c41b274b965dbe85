package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.factors.NumericFactors;

/**
 * A matrix with its factors: all that a solve reads.
 *
 * @param scales the row scales, by row of G
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
record FactoredMatrix(MatrixValues values, NumericFactors factors, double[] scales) {}
