package dev.ladder.internal.cpu.sparse.columns;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.coefficient;
import static dev.ladder.internal.cpu.sparse.Packs.put;
import static dev.ladder.internal.cpu.sparse.columns.ColumnIndices.firstPageEnd;
import static dev.ladder.internal.cpu.sparse.columns.ColumnIndices.lastPageStart;
import static dev.ladder.internal.cpu.sparse.columns.ColumnIndices.page;

import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.Packs;
import dev.ladder.internal.memory.Memory;

/**
 * Triangular solves in place with the columns {@code from} to {@code to - 1}, for one right-hand side in each lane.
 *
 * <p>A plain sweep is one loop over entries, so the lengths of columns cost no mispredicted branches. Descending loops
 * test with {@code >}: HotSpot stops optimising one that tests with {@code >=} once it has found it empty.
 */
@Template(widest = Template.Width.TWO_VECTORS)
final class ColumnSolveKernel {
    static final Variants<ColumnSolveKernel> VARIANTS = Variants.of(ColumnSolveKernel.class);

    /** From this many entries in a column, a sum kept in a register is worth a loop of its own. */
    private static final int LONG_COLUMN = 4;

    void lower(ColumnFactors factors, Memory x, int from, int to) {
        for (int first = from; first < to; first = firstPageEnd(first, to)) {
            lowerPage(factors, x, first, firstPageEnd(first, to));
        }
    }

    private void lowerPage(ColumnFactors factors, Memory x, int from, int to) {
        ColumnIndices indices = factors.indices;
        int page = page(from);
        for (int p = indices.lowerStarts[from], end = indices.lowerStarts[to]; p < end; p++) {
            int row = indices.lowerRows[p];
            Value entry = coefficient(factors.entries, p, factors.perLane);
            put(x, row, Packs.eliminate(at(x, row), entry, at(x, page | indices.lowerColumns[p])));
        }
    }

    void upper(ColumnFactors factors, Memory x, int from, int to) {
        for (int end = to; end > from; end = lastPageStart(from, end)) {
            upperPage(factors, x, lastPageStart(from, end), end);
        }
    }

    private void upperPage(ColumnFactors factors, Memory x, int from, int to) {
        ColumnIndices indices = factors.indices;
        int page = page(from);
        for (int next = indices.upperStarts[to], first = indices.upperStarts[from]; next > first; next--) {
            int p = next - 1;
            int row = indices.upperRows[p];
            Value entry = coefficient(factors.entries, indices.upperOffset + p, factors.perLane);
            put(x, row, Packs.eliminate(at(x, row), entry, at(x, page | indices.upperColumns[p])));
        }
    }

    /** For Cholesky, solves with Lᴴ. */
    void lowerTransposed(ColumnFactors factors, Memory x, int from, int to) {
        int[] starts = factors.indices.lowerStarts;
        for (int end = to; end > from; end = lastPageStart(from, end)) {
            int first = lastPageStart(from, end);
            if ((starts[end] - starts[first]) / LONG_COLUMN < end - first) {
                lowerTransposedByEntries(factors, x, page(first), starts[first], starts[end]);
            } else {
                lowerTransposedByColumns(factors, x, first, end);
            }
        }
    }

    private void lowerTransposedByEntries(ColumnFactors factors, Memory x, int page, int first, int end) {
        ColumnIndices indices = factors.indices;
        for (int next = end; next > first; next--) {
            int p = next - 1;
            int j = page | indices.lowerColumns[p];
            put(x, j, Packs.eliminate(at(x, j), mirroredEntry(factors, p), at(x, indices.lowerRows[p])));
        }
    }

    private static Value mirroredEntry(ColumnFactors factors, int p) {
        Value entry = coefficient(factors.entries, p, factors.perLane);
        if (Value.parts() == 2 && factors.indices.hermitian) {
            entry = entry.conjugate();
        }
        return entry;
    }

    private void lowerTransposedByColumns(ColumnFactors factors, Memory x, int from, int to) {
        ColumnIndices indices = factors.indices;
        for (int unsolved = to; unsolved > from; unsolved--) {
            int j = unsolved - 1;
            Value sum = at(x, j);
            // The nearest rows were solved last, so they come last.
            for (int next = indices.lowerStarts[j + 1], first = indices.lowerStarts[j]; next > first; next--) {
                int p = next - 1;
                sum = Packs.eliminate(sum, mirroredEntry(factors, p), at(x, indices.lowerRows[p]));
            }
            put(x, j, sum);
        }
    }

    void upperTransposed(ColumnFactors factors, Memory x, int from, int to) {
        ColumnIndices indices = factors.indices;
        for (int j = from; j < to; j++) {
            Value sum = at(x, j);
            for (int p = indices.upperStarts[j], end = indices.upperStarts[j + 1]; p < end; p++) {
                Value entry = coefficient(factors.entries, indices.upperOffset + p, factors.perLane);
                sum = Packs.eliminate(sum, entry, at(x, indices.upperRows[p]));
            }
            put(x, j, sum);
        }
    }

    void diagonal(ColumnFactors factors, Memory x) {
        for (int j = 0, order = factors.indices.order; j < order; j++) {
            put(x, j, at(x, j).dividedBy(coefficient(factors.pivots, j, factors.perLane)));
        }
    }
}
