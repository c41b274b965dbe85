package dev.ladder.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The positions of a sparse matrix's entries, in the caller's own order and counted from 0. Entries may be unsorted,
 * and entries at one position add up. Value k of a matrix, and of every later update, belongs to entry k.
 *
 * <p>A pattern is immutable: the factories copy their arrays. Two are equal if they list the same entries in the same
 * order.
 */
public final class SparsePattern {
    private final int rows;
    private final int columns;
    final int[] rowIndices;
    final int[] columnIndices;

    private SparsePattern(int rows, int columns, int[] rowIndices, int[] columnIndices) {
        this.rows = rows;
        this.columns = columns;
        this.rowIndices = requireBelow(rows, "row", rowIndices);
        this.columnIndices = requireBelow(columns, "column", columnIndices);
    }

    /** Returns the pattern whose entry k is at ({@code rowIndices[k]}, {@code columnIndices[k]}). */
    public static SparsePattern ofTriplets(int rows, int columns, int[] rowIndices, int[] columnIndices) {
        requireSize(rows, columns);
        if (rowIndices.length != columnIndices.length) {
            throw new IllegalArgumentException(
                    "rowIndices has " + rowIndices.length + " entries, but columnIndices has " + columnIndices.length);
        }
        return new SparsePattern(rows, columns, rowIndices.clone(), columnIndices.clone());
    }

    /** Returns the pattern whose row i has the entries from {@code rowPointers[i]} up to the next pointer. */
    public static SparsePattern ofCsr(int rows, int columns, int[] rowPointers, int[] columnIndices) {
        requireSize(rows, columns);
        int[] rowIndices = expand("rowPointers", rowPointers, rows, columnIndices.length);
        return new SparsePattern(rows, columns, rowIndices, Arrays.copyOf(columnIndices, rowIndices.length));
    }

    /** Returns the pattern whose column j has the entries from {@code columnPointers[j]} up to the next pointer. */
    public static SparsePattern ofCsc(int rows, int columns, int[] columnPointers, int[] rowIndices) {
        requireSize(rows, columns);
        int[] columnIndices = expand("columnPointers", columnPointers, columns, rowIndices.length);
        return new SparsePattern(rows, columns, Arrays.copyOf(rowIndices, columnIndices.length), columnIndices);
    }

    private static void requireSize(int rows, int columns) {
        if (rows < 0 || columns < 0) {
            throw new IllegalArgumentException("the size is " + rows + " x " + columns + ", but must not be negative");
        }
    }

    private static int[] expand(String name, int[] pointers, int lines, int capacity) {
        if (pointers.length - 1 != lines) {
            throw new IllegalArgumentException(name + " has " + pointers.length + " entries, not " + (lines + 1L));
        }
        if (pointers[0] != 0) {
            throw new IllegalArgumentException(name + "[0] is " + pointers[0] + ", but must be 0");
        }
        for (int line = 1; line <= lines; line++) {
            if (pointers[line] < pointers[line - 1] || pointers[line] > capacity) {
                throw new IllegalArgumentException(name + "[" + line + "] is " + pointers[line] + ", but must be from "
                        + pointers[line - 1] + ", the pointer before it, to " + capacity + ", the number of indices");
            }
        }
        int[] lineOfEntry = new int[pointers[lines]];
        for (int line = 0; line < lines; line++) {
            Arrays.fill(lineOfEntry, pointers[line], pointers[line + 1], line);
        }
        return lineOfEntry;
    }

    private static int[] requireBelow(int limit, String name, int[] indices) {
        for (int entry = 0; entry < indices.length; entry++) {
            if (indices[entry] < 0 || indices[entry] >= limit) {
                throw new IllegalArgumentException("entry " + entry + " is in " + name + " " + indices[entry]
                        + ", but there are " + limit + " " + name + "s, counted from 0");
            }
        }
        return indices;
    }

    /** Returns the number of rows. */
    public int rows() {
        return rows;
    }

    /** Returns the number of columns. */
    public int columns() {
        return columns;
    }

    /** Returns the number of entries as listed, repeats and stored zeros included. */
    public int entries() {
        return rowIndices.length;
    }

    /** Returns an entry's row. */
    public int row(int entry) {
        return rowIndices[entry];
    }

    /** Returns an entry's column. */
    public int column(int entry) {
        return columnIndices[entry];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SparsePattern that
                && rows == that.rows
                && columns == that.columns
                && Arrays.equals(rowIndices, that.rowIndices)
                && Arrays.equals(columnIndices, that.columnIndices);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(rowIndices) + Arrays.hashCode(columnIndices);
    }

    @Override
    public String toString() {
        return rows + " x " + columns + " pattern of " + entries() + " entries";
    }
}
