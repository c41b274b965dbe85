package dev.ladder.internal.symbolic.fill;

import dev.ladder.internal.symbolic.Interrupts;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import java.util.function.LongConsumer;

/**
 * The exact pattern of L and U for pivots that are known beforehand, column by column. Column j has an entry in each row
 * that its own entries reach through the earlier columns of L (Gilbert and Peierls, SIAM J. Sci. Stat. Comput. 9, 1988).
 * Once L(j, k) and U(k, j) are both entries, column k's later rows are all reached through j, and the search skips them
 * (Eisenstat and Liu, SIAM J. Matrix Anal. Appl. 13, 1992).
 *
 * <p>Rows and columns are numbered by their pivots. Whether a row is new, and on which side of the diagonal, is as good
 * as random, so signs decide it and not branches.
 */
public final class FixedPivotFill {
    private final Pattern matrix;
    private final int[] positions;
    private final int[] columnOrder;
    private final LongConsumer beforeGrowing;
    private final Interrupts interrupts = new Interrupts();
    private final int[] lowerStarts;
    private final int[] upperStarts;
    /** Where the search of each column of L ends; or the complement of a row, if that alone is left to search. */
    private final int[] searchEnds;

    /** One more than the last column that reached each row. */
    private final int[] reached;

    private int[] lowerRows;
    private int[] upperRows;
    private int lowerSize;
    private int upperSize;
    private int column;

    /**
     * Starts on G(i, j) = matrix(rowOrder[i], columnOrder[j]).
     *
     * @param expectedPairs about how many entries each of L and U will have
     * @param beforeGrowing is told the entries so far when more room is needed, and may refuse by throwing
     */
    public FixedPivotFill(
            Pattern matrix, int[] rowOrder, int[] columnOrder, long expectedPairs, LongConsumer beforeGrowing) {
        int order = matrix.order();
        this.matrix = matrix;
        this.columnOrder = columnOrder;
        this.beforeGrowing = beforeGrowing;
        positions = Permutations.inverse(rowOrder);
        lowerStarts = new int[order + 1];
        upperStarts = new int[order + 1];
        searchEnds = new int[order];
        reached = new int[order];
        int room = FillRoom.initial(matrix, expectedPairs);
        lowerRows = new int[room];
        upperRows = new int[room];
    }

    /** Lists the next column, and returns whether its pivot is an entry. Rows of earlier blocks lead nowhere. */
    public boolean addColumn(int blockStart) {
        makeRoom();
        int[] rows = matrix.indices();
        int first = matrix.pointers()[columnOrder[column]];
        int end = matrix.pointers()[columnOrder[column] + 1];
        for (int p = first; p < end; p++) {
            reach(positions[rows[p]]);
        }
        for (int next = upperStarts[column]; next < upperSize; next++) {
            int source = upperRows[next];
            int searchEnd = searchEnds[source];
            if (source < blockStart) {
                continue;
            }
            if (searchEnd < 0) {
                reach(~searchEnd);
            } else {
                follow(source, searchEnd);
            }
        }
        boolean hasPivot = reached[column] > column;
        searchEnds[column] = lowerSize;
        column++;
        lowerStarts[column] = lowerSize;
        upperStarts[column] = upperSize;
        interrupts.after(upperSize - upperStarts[column - 1] + (long) lowerSize - lowerStarts[column - 1]);
        return hasPivot;
    }

    private void follow(int source, int end) {
        int first = lowerStarts[source];
        int earlier = 0;
        int upToThis = 0;
        for (int p = first; p < end; p++) {
            int row = lowerRows[p];
            reach(row);
            earlier += isLess(row, column);
            upToThis += isLess(row, column + 1);
        }
        if (upToThis > earlier) {
            searchEnds[source] = earlier == 0 ? ~column : prune(first, end);
        }
        interrupts.after(end - first);
    }

    /** Moves the rows up to this column to the front, and returns their end. */
    private int prune(int first, int end) {
        int kept = first;
        for (int p = first; p < end; p++) {
            int row = lowerRows[p];
            lowerRows[p] = lowerRows[kept];
            lowerRows[kept] = row;
            kept += isLess(row, column + 1);
        }
        return kept;
    }

    private void reach(int row) {
        int fresh = isLess(reached[row], column + 1);
        reached[row] = column + 1;
        lowerRows[lowerSize] = row;
        lowerSize += fresh & isLess(column, row);
        upperRows[upperSize] = row;
        upperSize += fresh & isLess(row, column);
    }

    /** Returns 1 or 0, for numbers that are not negative. */
    private static int isLess(int first, int second) {
        return (first - second) >>> (Integer.SIZE - 1);
    }

    private void makeRoom() {
        if (lowerRows.length - lowerSize < positions.length - column) {
            lowerRows = grown(lowerRows);
        }
        if (upperRows.length - upperSize <= column) {
            upperRows = grown(upperRows);
        }
    }

    private int[] grown(int[] array) {
        beforeGrowing.accept(entries());
        return FillRoom.grown(array, positions.length);
    }

    /** Returns the entries so far, with the whole diagonal. */
    long entries() {
        return (long) lowerSize + upperSize + positions.length;
    }

    /** Returns the floating-point operations of the last column, if there is one block. */
    double lastFlops() {
        long updates = 0;
        for (int p = upperStarts[column - 1]; p < upperSize; p++) {
            updates += lowerStarts[upperRows[p] + 1] - lowerStarts[upperRows[p]];
        }
        return 2.0 * updates + lowerSize - lowerStarts[column - 1];
    }

    /** Returns the entries below the diagonal, in any order, once every column is listed. */
    public Pattern lower() {
        return new Pattern(positions.length, lowerStarts, lowerRows);
    }

    /** Returns those above it. */
    public Pattern upper() {
        return new Pattern(positions.length, upperStarts, upperRows);
    }
}
