package dev.ladder.internal.pivoting.sparse.search;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.Packs;
import dev.ladder.internal.memory.Memory;

/**
 * The arithmetic of {@link ThresholdPivoting} for one column, on one lane.
 *
 * <p>x = L⁻¹ G(:, j); L(:, j) = x / pivot.
 */
@Template(widest = Template.Width.SCALAR)
final class PivotKernel {
    static final Variants<PivotKernel> VARIANTS = Variants.of(PivotKernel.class);

    /** Leaves the candidates' values in the work vector, and returns the number of products. */
    long update(ThresholdPivoting state, int column, int blockStart) {
        FillPattern fill = state.fill;
        Memory x = state.work;
        Memory lower = state.lower;
        int[] lowerRows = fill.lowerRows;
        int[] pointers = fill.matrix.pointers();
        int[] rows = fill.matrix.indices();
        int given = fill.columnOrder[column];
        for (int p = pointers[given], end = pointers[given + 1]; p < end; p++) {
            put(x, rows[p], at(state.values, p).scaledBy(Real.of(state.rowScales[rows[p]])));
        }
        long products = 0;
        for (int p = fill.upperStarts[column], end = fill.upperStarts[column + 1]; p < end; p++) {
            int source = fill.upperRows[p];
            Value u = at(x, fill.rowOrder[source]);
            put(x, fill.rowOrder[source], Value.constant(0));
            if (source >= blockStart) {
                for (int q = fill.lowerStarts[source], last = fill.lowerStarts[source + 1]; q < last; q++) {
                    put(x, lowerRows[q], Packs.eliminate(at(x, lowerRows[q]), at(lower, q), u));
                }
                products += fill.lowerStarts[source + 1] - fill.lowerStarts[source];
            }
        }
        return products;
    }

    /** Returns the index in the fill pattern of the candidate to take, or -1 if all are zero. */
    int findPivot(ThresholdPivoting state, int column, int preferredRow) {
        int[] rows = state.fill.lowerRows;
        int best = -1;
        double largest = 0;
        int preferred = -1;
        for (int p = state.fill.lowerStarts[column], end = state.fill.lowerStarts[column + 1]; p < end; p++) {
            double magnitude = at(state.work, rows[p]).magnitude().lane(0);
            // NaN is taken too: it comes of overflow, which the guard names.
            if (!(magnitude <= largest)) {
                largest = magnitude;
                best = p;
            }
            preferred = rows[p] == preferredRow ? p : preferred;
        }
        double offered = at(state.work, preferredRow).magnitude().lane(0);
        return offered > 0 && offered >= state.tolerance * largest ? preferred : best;
    }

    /** Stores the column of L, and clears the work vector. */
    void divide(ThresholdPivoting state, int column) {
        FillPattern fill = state.fill;
        Memory x = state.work;
        Value pivot = at(x, fill.rowOrder[column]);
        put(x, fill.rowOrder[column], Value.constant(0));
        Value reciprocal = pivot.reciprocal();
        for (int p = fill.lowerStarts[column], end = fill.lowerStarts[column + 1]; p < end; p++) {
            put(state.lower, p, Packs.multiplier(at(x, fill.lowerRows[p]), pivot, reciprocal));
            put(x, fill.lowerRows[p], Value.constant(0));
        }
    }
}
