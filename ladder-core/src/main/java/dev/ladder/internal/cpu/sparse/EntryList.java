package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.symbolic.Pattern;

/**
 * The row and the column of each entry of a pattern, so that a product with it is one loop over entries, and the lengths
 * of columns cost no mispredicted branches. A column is kept in 16 bits, as its offset in a <em>page</em> of columns.
 * Immutable.
 */
public final class EntryList {
    /** Kernels take so many columns in a call, which lets compiled code take over soon. It divides a page. */
    public static final int COLUMNS_PER_CALL = 512;

    private static final int PAGE = 1 << Character.SIZE;

    public final int[] starts;
    public final int[] rows;
    public final char[] columns;

    /** Where the first entry's value is stored. */
    public final int offset;

    /** Whether the transpose is to be conjugated. */
    public final boolean hermitian;

    public EntryList(Pattern pattern, int offset, boolean hermitian) {
        starts = pattern.pointers();
        rows = pattern.indices();
        columns = new char[pattern.entries()];
        this.offset = offset;
        this.hermitian = hermitian;
        for (int from = 0, order = pattern.order(); from < order; from = callEnd(from, order)) {
            listColumns(from, callEnd(from, order));
        }
    }

    /** Marking the starts and summing them has no branch that depends on a column's length. */
    private void listColumns(int from, int to) {
        int end = starts[to];
        for (int column = from + 1; column < to && starts[column] < end; column++) {
            columns[starts[column]]++;
        }
        int column = from;
        for (int p = starts[from]; p < end; p++) {
            column += columns[p];
            columns[p] = (char) column;
        }
    }

    /** Returns the first column of a column's page. Join an offset to it by or: with a sum, loops compile a fifth slower. */
    public static int page(int column) {
        return column & -PAGE;
    }

    /** Returns where the first page of a range of columns ends. */
    public static int pageEnd(int from, int to) {
        return from + Math.min(to - from, PAGE - from % PAGE);
    }

    /** Returns where the first call on a range of columns ends. */
    public static int callEnd(int from, int to) {
        return from + Math.min(to - from, COLUMNS_PER_CALL - (from & (COLUMNS_PER_CALL - 1)));
    }

    /** Returns where the last call on a range of columns starts. */
    public static int callStart(int from, int to) {
        return Math.max(from, (to - 1) & -COLUMNS_PER_CALL);
    }
}
