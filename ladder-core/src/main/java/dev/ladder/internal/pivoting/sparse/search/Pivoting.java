package dev.ladder.internal.pivoting.sparse.search;

import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.cpu.sparse.DriftMeter;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.cpu.sparse.columns.tape.Tapes;
import dev.ladder.internal.cpu.sparse.solve.Scheme;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A choice of pivots, with the factors that use it.
 *
 * @param limit the instability beyond which the pivots are stale
 */
public record Pivoting(Scheme scheme, FactoredMatrix matrix, double limit) {
    public NumericFactors factors() {
        return matrix.factors();
    }

    /** Factors the current values, and returns whether the pivots are sound for them. */
    public boolean refactor() {
        return refactor(null);
    }

    /** The same, under a meter if there is one. */
    public boolean refactor(@Nullable DriftMeter meter) {
        matrix.factor(meter);
        return instability() <= limit;
    }

    double instability() {
        return factors().instability(0);
    }

    public boolean hasPivotsOf(Pivoting other) {
        return Arrays.equals(factors().pivotRows(), other.factors().pivotRows())
                && Arrays.equals(factors().columnOrder(), other.factors().columnOrder());
    }

    /** Describes the pivots for a back end. */
    public FactorStructure structure(SparsePlan plan) {
        return switch (scheme) {
            case Scheme.Columns(Tapes tapes) -> tapes.indices.structure.withLimit(limit);
            case Scheme.Supernodal panels -> structure(plan, panels.blockStarts(), panels.rowScales());
        };
    }

    public FactorStructure structure(SparsePlan plan, int[] blockStarts, double[] rowScales) {
        return Objects.requireNonNull(plan.structure(
                matrix.values().type(), factors().pivotRows(), factors().columnOrder(), blockStarts, rowScales, limit));
    }
}
