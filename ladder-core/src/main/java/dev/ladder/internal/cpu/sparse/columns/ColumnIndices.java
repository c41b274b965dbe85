package dev.ladder.internal.cpu.sparse.columns;

import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The indices that {@link ColumnFactors} walk, for every scalar type and every member of a batch. Thread-safe.
 *
 * <p>The values of L come first in their array, then those of U, each in the order of its pattern. An entry's
 * column is kept in 16 bits, as its offset in a <em>page</em> of columns, so sweeps go a page at a time.
 */
public final class ColumnIndices {
    private static final int PAGE = 1 << Character.SIZE;

    public final FactorStructure structure;
    public final boolean hermitian;
    public final int order;
    public final int[] lowerStarts;
    public final int[] lowerRows;
    public final char[] lowerColumns;
    public final int[] upperStarts;
    public final int[] upperRows;
    public final char[] upperColumns;

    /** Where U's values start. */
    public final int upperOffset;

    /** The row of G of each row of A. */
    public final int[] positions;

    /** By row of G. */
    public final double[] scales;

    /** Ranges of columns that a solve sweeps down and then up. Only the last block of each has entries in L. */
    public final int[] sweepStarts;

    private int @Nullable [] columnPositions;

    public ColumnIndices(FactorStructure structure) {
        this.structure = structure;
        hermitian = structure.entries().isHermitian();
        order = structure.order();
        lowerStarts = structure.lower().pointers();
        lowerRows = structure.lower().indices();
        lowerColumns = columnOfEachEntry(structure.lower());
        upperStarts = structure.upper().pointers();
        upperRows = structure.upper().indices();
        upperColumns = hermitian ? new char[0] : columnOfEachEntry(structure.upper());
        upperOffset = structure.lower().entries();
        positions = Permutations.inverse(structure.rowOrder());
        scales = FactoredMatrix.inOrder(structure.rowScales(), structure.rowOrder());
        sweepStarts = findSweeps();
    }

    /** Returns the number of values off the diagonal. */
    public long storedEntries() {
        return (long) upperOffset + upperColumns.length;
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

    /** Returns the column of G of each column of A. */
    public synchronized int[] columnPositions() {
        if (columnPositions == null) {
            columnPositions = Permutations.inverse(structure.columnOrder());
        }
        return columnPositions;
    }

    /** Returns the first column of a column's page. Join an offset to it by or: with a sum, sweeps compile a fifth slower. */
    public static int page(int column) {
        return column & -PAGE;
    }

    /** Returns where the first page of a range of columns ends. */
    public static int firstPageEnd(int from, int to) {
        return from + Math.min(to - from, PAGE - from % PAGE);
    }

    /** Returns where the last page of a range of columns starts. */
    public static int lastPageStart(int from, int to) {
        return Math.max(from, page(to - 1));
    }

    private static char[] columnOfEachEntry(Pattern pattern) {
        char[] columns = new char[pattern.entries() + 1];
        // Marking the starts and summing them has no branch that depends on a column's length.
        for (int column = 1; column < pattern.order(); column++) {
            columns[pattern.pointers()[column]]++;
        }
        int column = 0;
        for (int p = 0; p < columns.length; p++) {
            column += columns[p];
            columns[p] = (char) column;
        }
        return Arrays.copyOf(columns, pattern.entries());
    }

    private int[] findSweeps() {
        int[] blockStarts = structure.blockStarts();
        return IntStream.range(0, blockStarts.length)
                .filter(block -> block == 0
                        || block == blockStarts.length - 1
                        || lowerStarts[blockStarts[block - 1]] < lowerStarts[blockStarts[block]])
                .map(block -> blockStarts[block])
                .toArray();
    }
}
