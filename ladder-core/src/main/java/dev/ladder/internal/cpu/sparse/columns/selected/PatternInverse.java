package dev.ladder.internal.cpu.sparse.columns.selected;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.ComplexVector;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Interrupts;
import java.util.Arrays;

/** The entries of A⁻¹ that lie in the transposed pattern of its factors, for about twice the work of those. */
public final class PatternInverse {
    private final ElementType<?> type;
    private final ColumnFactors factors;
    private final ColumnIndices indices;
    private final int[] columnPositions;
    private final InverseKernel kernel;
    private final Memory entries;
    private final Memory diagonal;
    private final double miss;

    public PatternInverse(MatrixValues values, ColumnFactors factors) {
        this.factors = factors;
        type = values.type();
        indices = factors.indices;
        columnPositions = indices.columnPositions();
        kernel = InverseKernel.VARIANTS.scalar(type, true);
        int order = indices.order;
        entries = Scratch.newMemory(type, indices.storedEntries());
        diagonal = Scratch.newMemory(type, order);
        Memory row = Scratch.newMemory(type, order);
        ComplexVector sums = ComplexVector.zeros(type, Math.multiplyExact(2, order));
        double[] sizes = new double[sums.length()];
        int[] blockStarts = indices.structure.blockStarts();
        boolean isLong = indices.storedEntries() > Interrupts.LONG_WORK / 16;
        for (int k = order - 1, block = blockStarts.length - 2; k >= 0; k--) {
            if (isLong) {
                Interrupts.check(Thread.currentThread());
            }
            block -= k < blockStarts[block] ? 1 : 0;
            kernel.row(factors, entries, diagonal, row, k, blockStarts[block]);
            kernel.addTerms(factors, values.packs, row, k, sums.memory(), sizes);
        }
        double worst = 0;
        for (int i = 0; i < sizes.length; i++) {
            worst = Math.max(worst, (Math.abs(sums.re(i) - 1) + Math.abs(sums.im(i))) / sizes[i]);
        }
        miss = worst / type.epsilon();
    }

    /**
     * Returns how far the diagonals of A A⁻¹ and A⁻¹ A are from 1, in epsilons of their terms' sizes, or NaN. No scaling
     * of rows or columns changes it.
     */
    public double miss() {
        return miss;
    }

    /** Copies A⁻¹(row, column) to an element of the result. Returns false if it is not known, or not finite. */
    public boolean copy(int row, int column, Memory result, int index) {
        int k = columnPositions[row];
        int j = indices.positions[column];
        if (indices.hermitian && j <= k) {
            boolean known = j == k ? unscale(diagonal, k, k, k, result, index) : copy(column, row, result, index);
            if (type.isComplex()) {
                Reals.set(result, 2 * index + 1, j == k ? 0 : -Reals.get(result, 2 * index + 1));
            }
            return known;
        }
        if (j == k) {
            return unscale(diagonal, k, k, j, result, index);
        }
        int[] starts = j > k ? indices.lowerStarts : indices.upperStarts;
        int found = Arrays.binarySearch(j > k ? indices.lowerRows : indices.upperRows, starts[k], starts[k + 1], j);
        return found >= 0 && unscale(entries, found + (j > k ? 0 : indices.upperOffset), k, j, result, index);
    }

    private boolean unscale(Memory w, int place, int k, int j, Memory result, int index) {
        return kernel.unscale(w, place, factors.pivots, k, indices.scales[j], result, index);
    }
}
