package dev.ladder.internal.schedule;

import java.util.Arrays;

/**
 * Where the entries of triangular factors lie, by compressed rows with ascending columns. For LU the rows hold L - I +
 * U. For Cholesky they hold L, U stands for L^H, and entries above the diagonal play no part. An entry's
 * <em>position</em> is its index in {@link #columns}. Nobody writes to the arrays.
 */
public final class FactorPattern {
    /** The position of an entry that is not in the pattern. */
    public static final int ABSENT = -1;

    public final int order;
    public final boolean cholesky;
    public final int[] pointers;
    public final int[] columns;
    /** The position at which each row's entries left of the diagonal end. */
    public final int[] lowerEnds;
    /** The position of each pivot, or {@link #ABSENT}. */
    public final int[] diagonal;
    /** The rows of U, right of the diagonal: where each starts, and each entry's column and position. */
    public final int[] upperStarts;

    public final int[] upperColumns;
    public final int[] upperPositions;

    public FactorPattern(int[] pointers, int[] columns, boolean cholesky) {
        this.order = pointers.length - 1;
        this.cholesky = cholesky;
        this.pointers = pointers;
        this.columns = columns;
        this.lowerEnds = new int[order];
        this.diagonal = new int[order];
        this.upperStarts = new int[order + 1];
        for (int i = 0; i < order; i++) {
            int found = Arrays.binarySearch(columns, pointers[i], pointers[i + 1], i);
            lowerEnds[i] = found >= 0 ? found : ~found;
            diagonal[i] = Math.max(found, ABSENT);
        }
        forEachUpperEntry((row, column, position) -> upperStarts[row + 1]++);
        Arrays.parallelPrefix(upperStarts, Integer::sum);
        this.upperColumns = new int[upperStarts[order]];
        this.upperPositions = new int[upperStarts[order]];
        int[] next = upperStarts.clone();
        forEachUpperEntry((row, column, position) -> {
            upperColumns[next[row]] = column;
            upperPositions[next[row]++] = position;
        });
    }

    private interface EntryAction {
        void run(int row, int column, int position);
    }

    private void forEachUpperEntry(EntryAction action) {
        for (int i = 0; i < order; i++) {
            for (int p = pointers[i]; p < pointers[i + 1]; p++) {
                if (cholesky && columns[p] < i) {
                    action.run(columns[p], i, p);
                } else if (!cholesky && columns[p] > i) {
                    action.run(i, columns[p], p);
                }
            }
        }
    }

    public int entries() {
        return pointers[order];
    }

    /** Returns the position at which the entries that a factorization computes in a row end. */
    public int rowEnd(int row) {
        return cholesky ? Math.max(lowerEnds[row], diagonal[row] + 1) : pointers[row + 1];
    }

    /** Returns the last column in which a factorization computes entries of a row. */
    public int lastColumn(int row) {
        return cholesky ? row : order - 1;
    }

    /** Returns the position of an entry, or {@link #ABSENT}. */
    public int position(int row, int column) {
        return Math.max(Arrays.binarySearch(columns, pointers[row], pointers[row + 1], column), ABSENT);
    }

    /** Returns the number of places outside the pattern on which a product of two of its entries falls. */
    public long droppedFill() {
        int[] seenInRow = new int[order];
        Arrays.fill(seenInRow, ABSENT);
        long dropped = 0;
        for (int i = 0; i < order; i++) {
            for (int p = pointers[i]; p < pointers[i + 1]; p++) {
                seenInRow[columns[p]] = i;
            }
            for (int p = pointers[i]; p < lowerEnds[i]; p++) {
                int end = upperStarts[columns[p] + 1];
                for (int q = upperStarts[columns[p]]; q < end && upperColumns[q] <= lastColumn(i); q++) {
                    dropped += seenInRow[upperColumns[q]] == i ? 0 : 1;
                    seenInRow[upperColumns[q]] = i;
                }
            }
        }
        return dropped;
    }
}
