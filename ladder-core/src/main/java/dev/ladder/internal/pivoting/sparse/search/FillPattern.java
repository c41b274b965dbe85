package dev.ladder.internal.pivoting.sparse.search;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.cpu.sparse.Capacity;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.fill.FillRoom;
import java.util.Arrays;

/**
 * Finds the pattern of L and U column by column, while pivots are being chosen. Column j has an entry in each row that
 * can be reached from the matrix's own entries through the earlier columns of L (Gilbert and Peierls, SIAM J. Sci. Stat.
 * Comput. 9, 1988). Once L(j, k) and U(k, j) are both entries, column k's later rows are all reached through j, and the
 * search forgets them (Eisenstat and Liu, SIAM J. Matrix Anal. Appl. 13, 1992).
 */
final class FillPattern {
    static final int FREE = Integer.MAX_VALUE;

    /** A row index, a column index and the copies made while sorting. */
    private static final int INDEX_BYTES_PER_ENTRY = 12;

    final Pattern matrix;
    final int[] columnOrder;
    final int[] rowOrder;

    /** The step at which each row became a pivot, or {@link #FREE}. */
    final int[] positions;

    final int[] lowerStarts;
    final int[] upperStarts;

    /** Rows of A. Until a column's pivot is chosen, it is listed here with the other candidates. */
    int[] lowerRows;

    /** Positions, in any order. */
    int[] upperRows;

    private final ElementType<?> type;
    private final int[] seenIn;
    private final int[] searchEnds;
    private final boolean[] pruned;

    /** A copy of {@link #lowerRows} that pruning may shorten. */
    private int[] searchRows;

    private int lowerSize;
    private int upperSize;

    FillPattern(ElementType<?> type, Pattern matrix, int[] columnOrder, long expectedPairs) {
        int order = matrix.order();
        this.type = type;
        this.matrix = matrix;
        this.columnOrder = columnOrder;
        rowOrder = new int[order];
        positions = new int[order];
        Arrays.fill(positions, FREE);
        lowerStarts = new int[order + 1];
        upperStarts = new int[order + 1];
        seenIn = new int[order];
        Arrays.fill(seenIn, -1);
        searchEnds = new int[order];
        pruned = new boolean[order];
        int room = FillRoom.initial(matrix, expectedPairs);
        lowerRows = new int[room];
        searchRows = new int[room];
        upperRows = new int[room];
    }

    /** Lists a column's entries. Rows of earlier blocks lead nowhere. */
    void search(int column, int blockStart) {
        makeRoom();
        int first = upperSize;
        int given = columnOrder[column];
        visit(matrix.indices(), matrix.pointers()[given], matrix.pointers()[given + 1], column);
        for (int next = first; next < upperSize; next++) {
            int source = upperRows[next];
            if (source >= blockStart) {
                visit(searchRows, lowerStarts[source], searchEnds[source], column);
            }
        }
        lowerStarts[column + 1] = lowerSize;
        upperStarts[column + 1] = upperSize;
    }

    private void visit(int[] rows, int from, int to, int column) {
        for (int p = from; p < to; p++) {
            int row = rows[p];
            if (seenIn[row] != column) {
                seenIn[row] = column;
                if (positions[row] == FREE) {
                    lowerRows[lowerSize++] = row;
                } else {
                    upperRows[upperSize++] = positions[row];
                }
            }
        }
    }

    /** Makes the candidate at this index of {@link #lowerRows} the pivot. The last candidate takes its place. */
    void choosePivot(int column, int candidate, int blockStart) {
        int pivotRow = lowerRows[candidate];
        lowerRows[candidate] = lowerRows[--lowerSize];
        rowOrder[column] = pivotRow;
        positions[pivotRow] = column;
        int first = lowerStarts[column];
        lowerStarts[column + 1] = lowerSize;
        System.arraycopy(lowerRows, first, searchRows, first, lowerSize - first);
        searchEnds[column] = lowerSize;
        for (int p = upperStarts[column]; p < upperSize; p++) {
            int source = upperRows[p];
            if (!pruned[source] && source >= blockStart) {
                prune(source, pivotRow);
            }
        }
    }

    private void prune(int source, int pivotRow) {
        int first = lowerStarts[source];
        int end = searchEnds[source];
        int at = first;
        while (at < end && searchRows[at] != pivotRow) {
            at++;
        }
        if (at == end) {
            return;
        }
        int kept = first;
        for (int p = first; p < end; p++) {
            if (positions[searchRows[p]] != FREE) {
                searchRows[kept++] = searchRows[p];
            }
        }
        searchEnds[source] = kept;
        pruned[source] = true;
    }

    private void makeRoom() {
        if (lowerRows.length - lowerSize < rowOrder.length) {
            lowerRows = grown(lowerRows);
            searchRows = Arrays.copyOf(searchRows, lowerRows.length);
        }
        if (upperRows.length - upperSize < rowOrder.length) {
            upperRows = grown(upperRows);
        }
    }

    private int[] grown(int[] array) {
        requireRoom(type, entries());
        return FillRoom.grown(array, rowOrder.length);
    }

    /** Returns the entries so far, with the whole diagonal. */
    long entries() {
        return (long) lowerSize + upperSize + rowOrder.length;
    }

    /** Throws unless factors with so many entries can be held. */
    static void requireRoom(ElementType<?> type, long entries) {
        Capacity.require(type, entries, (double) entries * (type.bytes() + INDEX_BYTES_PER_ENTRY));
    }

    /** Ends the search, once every column has its pivot. */
    FactorStructure finish(EntryMap entries, int[] blockStarts, double[] rowScales, double instabilityLimit) {
        for (int p = 0; p < lowerSize; p++) {
            lowerRows[p] = positions[lowerRows[p]];
        }
        int order = rowOrder.length;
        Pattern lower = new Pattern(order, lowerStarts, lowerRows).sorted();
        Pattern upper = new Pattern(order, upperStarts, upperRows).sorted();
        return new FactorStructure(
                entries, rowOrder, columnOrder, blockStarts, rowScales, lower, upper, instabilityLimit);
    }
}
