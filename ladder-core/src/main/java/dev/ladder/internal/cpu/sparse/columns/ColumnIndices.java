package dev.ladder.internal.cpu.sparse.columns;

import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.cpu.sparse.EntryList;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The indices that {@link ColumnFactors} walk, for every scalar type and every member of a batch. Thread-safe.
 *
 * <p>The values of L come first in their array, then those of U, each in the order of its pattern.
 */
public final class ColumnIndices {

    public final FactorStructure structure;
    public final boolean hermitian;
    public final int order;
    public final int[] lowerStarts;
    public final int[] lowerRows;
    public final EntryList lower;
    public final int[] upperStarts;
    public final int[] upperRows;

    /** For Cholesky, L again. */
    public final EntryList upper;

    /** Where U's values start. */
    public final int upperOffset;

    /** The row of G of each row of A. */
    public final int[] positions;

    /** By row of G. */
    public final double[] scales;

    /** Ranges of columns that a solve sweeps down and then up. Only the last block of each has entries in L. */
    public final int[] sweepStarts;

    private int @Nullable [] columnPositions;
    private final @Nullable Route[] routes = new Route[2];

    public ColumnIndices(FactorStructure structure) {
        this.structure = structure;
        hermitian = structure.entries().isHermitian();
        order = structure.order();
        lowerStarts = structure.lower().pointers();
        lowerRows = structure.lower().indices();
        lower = new EntryList(structure.lower(), 0, hermitian);
        upperStarts = structure.upper().pointers();
        upperRows = structure.upper().indices();
        upper = hermitian
                ? lower
                : new EntryList(structure.upper(), structure.lower().entries(), false);
        upperOffset = structure.lower().entries();
        positions = Permutations.inverse(structure.rowOrder());
        scales = FactoredMatrix.inOrder(structure.rowScales(), structure.rowOrder());
        sweepStarts = findSweeps();
    }

    /** Returns the number of values off the diagonal. */
    public long storedEntries() {
        return (long) upperOffset + (hermitian ? 0 : upperStarts[order]);
    }

    /** Returns the number of entries in a run of columns of LU factors. */
    public long entriesOf(int from, int to) {
        return (long) lowerStarts[to] - lowerStarts[from] + upperStarts[to] - upperStarts[from] + to - from;
    }

    /** Returns the diagonal block that holds a column. */
    public int blockOf(int column) {
        int found = Arrays.binarySearch(structure.blockStarts(), column);
        return found >= 0 ? found : -found - 2;
    }

    /**
     * Returns, for each column c, where the stretch of columns ends that starts there and needs none before c. Column j
     * needs the rows of U(:, j). With {@code rowsToo}, it also needs the columns of L(j, :).
     */
    public int[] independentEnds(boolean rowsToo) {
        int[] lowest = Permutations.identity(order);
        int[] ends = new int[order];
        int[] open = new int[order];
        int size = 0;
        for (int j = 0; j < order; j++) {
            for (int p = lowerStarts[j]; rowsToo && p < lowerStarts[j + 1]; p++) {
                lowest[lowerRows[p]] = Math.min(lowest[lowerRows[p]], j);
            }
            int needed =
                    upperStarts[j] < upperStarts[j + 1] ? Math.min(lowest[j], upperRows[upperStarts[j]]) : lowest[j];
            open[size++] = j;
            ends[j] = order;
            while (size > 0 && open[size - 1] > needed) {
                ends[open[--size]] = j;
            }
        }
        return ends;
    }

    /** Returns the column of G of each column of A. */
    public synchronized int[] columnPositions() {
        if (columnPositions == null) {
            columnPositions = Permutations.inverse(structure.columnOrder());
        }
        return columnPositions;
    }

    /** Returns the way of a solve with G, or with its transpose. */
    public synchronized Route route(boolean transposed) {
        Route route = routes[transposed ? 1 : 0];
        if (route == null) {
            route = Route.of(this, transposed);
            routes[transposed ? 1 : 0] = route;
        }
        return route;
    }

    private int[] findSweeps() {
        int[] blockStarts = structure.blockStarts();
        int[] found = new int[blockStarts.length];
        int count = 1;
        for (int block = 1; block < blockStarts.length; block++) {
            if (block == blockStarts.length - 1
                    || lowerStarts[blockStarts[block - 1]] < lowerStarts[blockStarts[block]]) {
                found[count++] = blockStarts[block];
            }
        }
        return Arrays.copyOf(found, count);
    }
}
