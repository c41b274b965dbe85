package dev.ladder.internal.cpu.sparse.columns.selected;

import static dev.ladder.internal.cpu.sparse.Packs.at;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.memory.Memory;

/**
 * Compares the sums of the rows, or of the columns, of |L| |U| with those of |A|. Times ε, the largest ratio bounds the
 * backward error that refinement would measure, for every right-hand side and up to a modest factor (Higham, Accuracy
 * and Stability of Numerical Algorithms, theorem 9.4).
 */
@Template(widest = Template.Width.SCALAR)
public final class GrowthKernel {
    public static final Variants<GrowthKernel> VARIANTS = Variants.of(GrowthKernel.class);

    /** Returns the largest ratio for solves with A, or NaN. */
    public double ofRows(ColumnFactors factors, Memory values) {
        ColumnIndices indices = factors.indices;
        double[] upper = new double[indices.order];
        double[] product = new double[indices.order];
        double[] given = new double[indices.order];
        int[] blockStarts = indices.structure.blockStarts();
        for (int k = indices.order - 1, block = blockStarts.length - 2; k >= 0; k--) {
            block -= k < blockStarts[block] ? 1 : 0;
            addToRows(factors, k, blockStarts[block], upper, product);
        }
        int[] rows = indices.structure.entries().pattern().indices();
        for (int p = 0, end = indices.structure.entries().pattern().entries(); p < end; p++) {
            given[rows[p]] += size(values, p);
        }
        double worst = 0;
        for (int row = 0; row < given.length; row++) {
            int i = indices.positions[row];
            worst = Math.max(worst, product[i] / (given[row] * indices.scales[i]));
        }
        return worst;
    }

    private void addToRows(ColumnFactors factors, int k, int blockStart, double[] upper, double[] product) {
        ColumnIndices indices = factors.indices;
        double pivot = size(factors.pivots, k);
        for (int p = indices.upperStarts[k], end = indices.upperStarts[k + 1]; p < end; p++) {
            int row = indices.upperRows[p];
            double[] sums = row < blockStart ? product : upper;
            sums[row] += size(factors.entries, indices.upperOffset + p) * pivot;
        }
        double sum = upper[k] + pivot;
        product[k] += sum;
        for (int p = indices.lowerStarts[k], end = indices.lowerStarts[k + 1]; p < end; p++) {
            product[indices.lowerRows[p]] += size(factors.entries, p) * sum;
        }
    }

    /** Returns the largest ratio for solves with Aᵀ, or NaN. */
    public double ofColumns(ColumnFactors factors, Memory values) {
        ColumnIndices indices = factors.indices;
        double[] units = new double[indices.order];
        for (int i = 0; i < units.length; i++) {
            units[i] = 1 / indices.scales[i];
        }
        double[] lower = new double[indices.order];
        int[] blockStarts = indices.structure.blockStarts();
        double worst = 0;
        for (int k = 0, block = 0; k < lower.length; k++) {
            block += k == blockStarts[block + 1] ? 1 : 0;
            worst = Math.max(worst, ofColumn(factors, values, k, blockStarts[block], units, lower));
        }
        return worst;
    }

    private double ofColumn(
            ColumnFactors factors, Memory values, int k, int blockStart, double[] units, double[] lower) {
        ColumnIndices indices = factors.indices;
        double sum = units[k];
        for (int p = indices.lowerStarts[k], end = indices.lowerStarts[k + 1]; p < end; p++) {
            sum += size(factors.entries, p) * units[indices.lowerRows[p]];
        }
        lower[k] = sum;
        for (int p = indices.upperStarts[k], end = indices.upperStarts[k + 1]; p < end; p++) {
            int row = indices.upperRows[p];
            sum += size(factors.entries, indices.upperOffset + p) * (row < blockStart ? units[row] : lower[row]);
        }
        int[] pointers = indices.structure.entries().pattern().pointers();
        int column = indices.structure.columnOrder()[k];
        double given = 0;
        for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
            given += size(values, p);
        }
        return sum * size(factors.pivots, k) / given;
    }

    @Inline
    private static double size(Memory memory, int element) {
        return at(memory, element).magnitude().lane(0);
    }
}
