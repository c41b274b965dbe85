package dev.ladder.internal.symbolic.matching;

import dev.ladder.internal.symbolic.Interrupts;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;

/**
 * Pairs each column with a row in which it has an entry, so that permuting the rows gives a full diagonal.
 *
 * <p>Phases of vertex-disjoint depth-first searches with look-ahead (Pothen and Fan, ACM TOMS 16, 1990), scanning in
 * alternate directions (Duff, Kaya and Uçar, ACM TOMS 38, 2011). A phase takes linear time.
 */
public final class MaximumMatching {
    static final int UNMATCHED = -1;

    private final int[] pointers;
    private final int[] indices;
    private final int[] rowOfColumn;
    private final int[] columnOfRow;
    private final int[] lookAhead;
    private final int[] visitedInPhase;
    private final int[] pathColumns;
    private final int[] pathScanned;

    private MaximumMatching(Pattern pattern, int[] rowOfColumn) {
        int order = pattern.order();
        this.pointers = pattern.pointers();
        this.indices = pattern.indices();
        this.rowOfColumn = rowOfColumn;
        this.columnOfRow = unmatched(order);
        this.lookAhead = Arrays.copyOf(pointers, order);
        this.visitedInPhase = new int[order];
        this.pathColumns = new int[order];
        this.pathScanned = new int[order];
        for (int column = 0; column < order; column++) {
            if (rowOfColumn[column] != UNMATCHED) {
                columnOfRow[rowOfColumn[column]] = column;
            }
        }
    }

    /**
     * Grows a partial matching, in place, into a perfect one.
     *
     * @throws StructurallySingularException if some column must stay unmatched
     */
    public static void complete(Pattern pattern, int[] rowOfColumn) {
        if (firstUnmatched(rowOfColumn) != UNMATCHED) {
            new MaximumMatching(pattern, rowOfColumn).runPhases();
        }
    }

    public static int[] unmatched(int length) {
        int[] partners = new int[length];
        Arrays.fill(partners, UNMATCHED);
        return partners;
    }

    private static int firstUnmatched(int[] partners) {
        for (int k = 0; k < partners.length; k++) {
            if (partners[k] == UNMATCHED) {
                return k;
            }
        }
        return UNMATCHED;
    }

    private void runPhases() {
        Interrupts interrupts = new Interrupts();
        boolean grew = true;
        for (int phase = 1; grew; phase++) {
            interrupts.after(pointers[rowOfColumn.length]);
            grew = false;
            for (int column = 0; column < rowOfColumn.length; column++) {
                if (rowOfColumn[column] == UNMATCHED) {
                    grew |= augmentFrom(column, phase);
                }
            }
        }
        int column = firstUnmatched(rowOfColumn);
        if (column != UNMATCHED) {
            throw new StructurallySingularException(firstUnmatched(columnOfRow), column);
        }
    }

    private boolean augmentFrom(int root, int phase) {
        int depth = 0;
        pathColumns[0] = root;
        pathScanned[0] = 0;
        while (depth >= 0) {
            int freeRow = nextFreeRow(pathColumns[depth]);
            if (freeRow != UNMATCHED) {
                flipPath(depth, freeRow);
                return true;
            }
            int next = nextUnvisitedColumn(depth, phase);
            if (next == UNMATCHED) {
                depth--;
            } else {
                depth++;
                pathColumns[depth] = next;
                pathScanned[depth] = 0;
            }
        }
        return false;
    }

    /** A matched row stays matched, so this scan never needs to start over. */
    private int nextFreeRow(int column) {
        while (lookAhead[column] < pointers[column + 1]) {
            int row = indices[lookAhead[column]++];
            if (columnOfRow[row] == UNMATCHED) {
                return row;
            }
        }
        return UNMATCHED;
    }

    private int nextUnvisitedColumn(int depth, int phase) {
        int column = pathColumns[depth];
        int first = pointers[column];
        int last = pointers[column + 1] - 1;
        while (pathScanned[depth] <= last - first) {
            int step = pathScanned[depth]++;
            int next = columnOfRow[indices[phase % 2 == 1 ? first + step : last - step]];
            if (visitedInPhase[next] != phase) {
                visitedInPhase[next] = phase;
                return next;
            }
        }
        return UNMATCHED;
    }

    /** The last column of the path takes the free row, and each one hands its old row to the one before. */
    private void flipPath(int depth, int freeRow) {
        int row = freeRow;
        for (int k = depth; k >= 0; k--) {
            int column = pathColumns[k];
            int released = rowOfColumn[column];
            rowOfColumn[column] = row;
            columnOfRow[row] = column;
            row = released;
        }
    }
}
