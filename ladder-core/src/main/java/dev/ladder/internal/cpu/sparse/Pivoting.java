package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.factors.NumericFactors;
import java.util.Arrays;

/**
 * A choice of pivots, with the factors that use it.
 *
 * @param limit the instability beyond which the pivots are stale
 */
record Pivoting(Scheme scheme, FactoredMatrix matrix, double limit) {
    NumericFactors factors() {
        return matrix.factors();
    }

    /** Factors the current values, and returns whether the pivots are sound for them. */
    boolean refactor() {
        factors().factor(matrix.values().packs);
        return instability() <= limit;
    }

    double instability() {
        return factors().instability(0);
    }

    boolean hasPivotsOf(Pivoting other) {
        return Arrays.equals(factors().pivotRows(), other.factors().pivotRows())
                && Arrays.equals(factors().columnOrder(), other.factors().columnOrder());
    }
}
