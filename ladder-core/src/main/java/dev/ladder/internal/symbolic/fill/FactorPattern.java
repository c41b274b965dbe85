package dev.ladder.internal.symbolic.fill;

import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;

/**
 * Where the entries of triangular factors lie, by compressed rows with ascending columns. For LU the rows hold L - I +
 * U. For Cholesky they hold L, U stands for L^H, and entries above the diagonal play no part. An entry's
 * <em>position</em> is its index in {@link #columns}. Nobody writes to the arrays.
 *
 * <p>Only diagonal blocks are factored. Entries right of them are kept as they are, as if they belonged to U.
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

    /** The first row of each diagonal block, followed by the order. */
    public final int[] blockStarts;
    /** The last column in which elimination changes each row. */
    public final int[] lastColumns;

    /** Makes the pattern of one block. */
    public FactorPattern(int[] pointers, int[] columns, boolean cholesky) {
        this(pointers, columns, new int[] {0, pointers.length - 1}, cholesky);
    }

    private FactorPattern(int[] pointers, int[] columns, int[] blockStarts, boolean cholesky) {
        this.order = pointers.length - 1;
        this.cholesky = cholesky;
        this.pointers = pointers;
        this.columns = columns;
        this.lowerEnds = new int[order];
        this.diagonal = new int[order];
        this.upperStarts = new int[order + 1];
        this.blockStarts = blockStarts;
        this.lastColumns = new int[order];
        for (int i = 0, block = 0; i < order; i++) {
            block += i == blockStarts[block + 1] ? 1 : 0;
            lastColumns[i] = cholesky ? i : blockStarts[block + 1] - 1;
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

    /** Joins the diagonal and the compressed columns of the entries below it and, for LU, above it. */
    public static FactorPattern of(Pattern lower, Pattern upper, int[] blockStarts, boolean cholesky) {
        Pattern left = lower.transpose();
        Pattern right =
                cholesky ? new Pattern(lower.order(), new int[lower.order() + 1], new int[0]) : upper.transpose();
        int[] pointers = new int[left.order() + 1];
        Arrays.setAll(pointers, i -> Math.toIntExact((long) left.pointers()[i] + i + right.pointers()[i]));
        int[] columns = new int[pointers[left.order()]];
        for (int i = 0; i < left.order(); i++) {
            int pivot = pointers[i] + left.count(i);
            System.arraycopy(left.indices(), left.pointers()[i], columns, pointers[i], left.count(i));
            columns[pivot] = i;
            System.arraycopy(right.indices(), right.pointers()[i], columns, pivot + 1, right.count(i));
        }
        return new FactorPattern(pointers, columns, blockStarts, cholesky);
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

    /** Returns the position of an entry, or {@link #ABSENT}. */
    public int position(int row, int column) {
        return Math.max(Arrays.binarySearch(columns, pointers[row], pointers[row + 1], column), ABSENT);
    }

    /** Hears of the product of an entry of L and one of U, both by position, which falls on a column. */
    public interface ProductAction {
        void run(int lower, int upper, int column);
    }

    /** Visits the products that elimination subtracts from a row, whether or not they fall within the pattern. */
    public void forEachProduct(int row, ProductAction action) {
        for (int p = pointers[row]; p < lowerEnds[row]; p++) {
            int end = upperStarts[columns[p] + 1];
            for (int q = upperStarts[columns[p]]; q < end && upperColumns[q] <= lastColumns[row]; q++) {
                action.run(p, upperPositions[q], upperColumns[q]);
            }
        }
    }

    /** Returns the number of products that {@link #forEachProduct} visits in all rows. */
    public long products() {
        long products = 0;
        for (int i = 0; i < order; i++) {
            for (int p = pointers[i]; p < lowerEnds[i]; p++) {
                int start = upperStarts[columns[p]];
                int found = Arrays.binarySearch(upperColumns, start, upperStarts[columns[p] + 1], lastColumns[i] + 1);
                products += (found >= 0 ? found : ~found) - start;
            }
        }
        return products;
    }

    /** Returns the number of places outside the pattern on which a product falls. */
    public long droppedFill() {
        int[] seenInRow = new int[order];
        Arrays.fill(seenInRow, ABSENT);
        long[] dropped = {0};
        for (int i = 0; i < order; i++) {
            int row = i;
            for (int p = pointers[row]; p < pointers[row + 1]; p++) {
                seenInRow[columns[p]] = row;
            }
            forEachProduct(row, (lower, upper, column) -> {
                dropped[0] += seenInRow[column] == row ? 0 : 1;
                seenInRow[column] = row;
            });
        }
        return dropped[0];
    }
}
