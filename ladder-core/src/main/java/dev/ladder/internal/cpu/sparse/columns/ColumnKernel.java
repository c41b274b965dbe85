package dev.ladder.internal.cpu.sparse.columns;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.Packs;
import dev.ladder.internal.memory.Memory;

/**
 * Left-looking refactorization of the columns {@code from} to {@code to - 1}. The work vector is zero between columns.
 *
 * <p>Column j is x = G(:, j), less L(:, k) x(k) for each entry k of U(:, j) in turn.
 */
@Template(widest = Template.Width.TWO_VECTORS)
final class ColumnKernel {
    static final Variants<ColumnKernel> VARIANTS = Variants.of(ColumnKernel.class);

    /** Raises the first real of each lane of the gauge to the instability. The second is work space. */
    void lu(ColumnFactors factors, Memory values, Memory x, Memory gauge, int from, int to) {
        int[] blockStarts = factors.indices.structure.blockStarts();
        int block = factors.indices.blockOf(from);
        for (int j = from; j < to; j++) {
            block += j == blockStarts[block + 1] ? 1 : 0;
            column(factors, values, x, gauge, j, blockStarts[block]);
        }
    }

    /** Each step is a method of its own, so that a new JVM compiles the busiest first, and quickly. */
    private void column(ColumnFactors factors, Memory values, Memory x, Memory gauge, int j, int blockStart) {
        load(factors.indices, values, x, j, gauge);
        update(factors.indices, factors.entries, x, j, blockStart);
        finish(factors, x, gauge, j);
    }

    /** Leaves the sum of the magnitudes in the gauge. */
    private void load(ColumnIndices indices, Memory values, Memory x, int j, Memory gauge) {
        int column = indices.structure.columnOrder()[j];
        int[] pointers = indices.structure.entries().pattern().pointers();
        int[] rows = indices.structure.entries().pattern().indices();
        int[] positions = indices.positions;
        double[] scales = indices.scales;
        Real sum = Real.of(0);
        for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
            int row = positions[rows[p]];
            Value entry = at(values, p).scaledBy(Real.of(scales[row]));
            put(x, row, entry);
            sum = sum.plus(entry.magnitude());
        }
        sum.store(gauge, Value.lanes());
    }

    private void update(ColumnIndices indices, Memory entries, Memory x, int j, int blockStart) {
        int[] starts = indices.lowerStarts;
        int[] sources = indices.upperRows;
        for (int p = indices.upperStarts[j], end = indices.upperStarts[j + 1]; p < end; p++) {
            int k = sources[p];
            if (k >= blockStart) {
                apply(indices, entries, x, starts[k], starts[k + 1], at(x, k));
            }
        }
    }

    /** Moves the column from x to the factors. */
    private void finish(ColumnFactors factors, Memory x, Memory gauge, int j) {
        ColumnIndices indices = factors.indices;
        Memory entries = factors.entries;
        Value pivot = take(x, j);
        put(factors.pivots, j, pivot);
        Value reciprocal = pivot.reciprocal();
        Real upper = Real.of(0);
        for (int p = indices.upperStarts[j], end = indices.upperStarts[j + 1]; p < end; p++) {
            Value u = take(x, indices.upperRows[p]);
            put(entries, indices.upperOffset + p, u.times(reciprocal));
            upper = upper.plus(u.magnitude());
        }
        upper = upper.plus(pivot.magnitude());
        Real multipliers = storeLower(indices, entries, x, j, pivot, reciprocal);
        // Zero, unless the pivot is zero or dividing by it overflows.
        Real poison = upper.times(reciprocal.magnitude()).times(Real.of(0));
        Real growth = upper.dividedBy(Real.load(gauge, Value.lanes()));
        Real.load(gauge, 0).max(multipliers.plus(growth).plus(poison)).store(gauge, 0);
    }

    /** {@code cursors} holds, for each column of L, its first entry in a row not yet factored. */
    void cholesky(ColumnFactors factors, Memory values, Memory x, int[] cursors, int from, int to) {
        ColumnIndices indices = factors.indices;
        Memory entries = factors.entries;
        int[] columnOrder = indices.structure.columnOrder();
        int[] pointers = indices.structure.entries().pattern().pointers();
        int[] rows = indices.structure.entries().pattern().indices();
        Real worst = Real.load(factors.instabilities, 0);
        for (int j = from; j < to; j++) {
            // Entries above the diagonal land in rows that are never read again.
            for (int p = pointers[columnOrder[j]], end = pointers[columnOrder[j] + 1]; p < end; p++) {
                put(x, indices.positions[rows[p]], at(values, p));
            }
            for (int p = indices.upperStarts[j], end = indices.upperStarts[j + 1]; p < end; p++) {
                int k = indices.upperRows[p];
                int first = cursors[k]++;
                Value u = at(entries, first)
                        .conjugate()
                        .scaledBy(at(factors.pivots, k).re());
                apply(indices, entries, x, first, indices.lowerStarts[k + 1], u);
            }
            Real real = at(x, j).re();
            Value pivot = Value.of(real, Real.of(0));
            put(factors.pivots, j, pivot);
            for (int p = indices.lowerStarts[j], end = indices.lowerStarts[j + 1]; p < end; p++) {
                Value entry = take(x, indices.lowerRows[p]);
                put(entries, p, Value.of(entry.re().dividedBy(real), entry.im().dividedBy(real)));
            }
            worst = Real.of(Double.NaN).blend(worst, Real.of(0).lessThan(real).and(real.isFinite()));
        }
        worst.store(factors.instabilities, 0);
    }

    private static void apply(ColumnIndices indices, Memory entries, Memory x, int from, int to, Value u) {
        int[] rows = indices.lowerRows;
        for (int q = from; q < to; q++) {
            int row = rows[q];
            put(x, row, Packs.eliminate(at(x, row), at(entries, q), u));
        }
    }

    /** Returns the sum of the multipliers' magnitudes. */
    private static Real storeLower(
            ColumnIndices indices, Memory entries, Memory x, int j, Value pivot, Value reciprocal) {
        Real sum = Real.of(0);
        for (int p = indices.lowerStarts[j], end = indices.lowerStarts[j + 1]; p < end; p++) {
            Value multiplier = Packs.multiplier(take(x, indices.lowerRows[p]), pivot, reciprocal);
            put(entries, p, multiplier);
            sum = sum.plus(multiplier.magnitude());
        }
        return sum;
    }

    private static Value take(Memory x, int row) {
        Value entry = at(x, row);
        put(x, row, Value.constant(0));
        return entry;
    }
}
