package dev.ladder.internal.backend.sparse;

import dev.ladder.data.SparsePattern;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where the caller's entries lie in a pattern of compressed columns without repeats. The value in a slot of that pattern
 * is the sum, in the caller's order, of the entries mapped to it. Immutable.
 *
 * <p>For Cholesky the pattern is symmetric and has the whole diagonal; a slot that no entry reaches holds zero.
 */
public final class EntryMap {
    /**
     * Mirrored entries of a Hermitian matrix differ by at most this many epsilons times sqrt |A(i, i) A(j, j)|, and times
     * the 1-norm of either column, which a penalty on the other's diagonal does not swell.
     */
    public static final double ASYMMETRY_IN_EPSILONS = 64;

    /** A row or column with more slots than this is long. */
    public static final int LONG_LINE = 1024;

    private final Symmetry symmetry;
    private final int callerEntries;
    private final Pattern pattern;
    private final int[] columns;
    private final int @Nullable [] slots;
    private final int[] mirrors;
    private final int[] diagonal;
    private final int longestLine;
    private final int[] longRows;

    /** What the caller's entries stand for. */
    public enum Symmetry {
        GENERAL,
        /** Both triangles are given, and must agree. */
        HERMITIAN,
        /** Each entry off the diagonal stands for its conjugate mirror image too. */
        ONE_TRIANGLE
    }

    /** Maps the entries of a square pattern. */
    public EntryMap(SparsePattern given, Symmetry symmetry) {
        this.symmetry = symmetry;
        callerEntries = given.entries();
        int[] givenColumns = new int[callerEntries];
        Pattern listed = asListed(given, givenColumns);
        if (listed != null && symmetry == Symmetry.GENERAL) {
            pattern = listed;
            columns = givenColumns;
            slots = null;
        } else {
            int[] slotOfEntry = Permutations.identity(callerEntries);
            Pattern merged = listed != null ? listed : compress(given, slotOfEntry);
            pattern = symmetry == Symmetry.GENERAL ? merged : symmetrize(merged, slotOfEntry);
            columns = pattern.entryColumns();
            slots = pattern.entries() == callerEntries && Permutations.isIdentity(slotOfEntry) ? null : slotOfEntry;
        }
        mirrors = new int[isHermitian() ? pattern.entries() : 0];
        diagonal = new int[isHermitian() ? pattern.order() : 0];
        if (isHermitian()) {
            findMirrors();
        }
        int[] rowCounts = new int[pattern.order()];
        pattern.countRows(rowCounts, 0);
        longestLine = longestLine(pattern.pointers(), rowCounts);
        longRows = longestLine > LONG_LINE ? longRows(rowCounts) : new int[0];
    }

    /** Returns the pattern if its entries come column by column without repeats, as they often do. */
    private static @Nullable Pattern asListed(SparsePattern given, int[] columns) {
        int order = given.columns();
        int[] starts = new int[order + 1];
        int[] rows = new int[given.entries()];
        int[] seenBefore = new int[order];
        for (int from = 0; from < rows.length; from = Pattern.runEnd(from, rows.length)) {
            if (!list(given, from, Pattern.runEnd(from, rows.length), starts, rows, columns, seenBefore)) {
                return null;
            }
        }
        for (int column = 0; column < order; column++) {
            if (starts[column + 1] == 0) {
                starts[column + 1] = starts[column];
            }
        }
        return new Pattern(order, starts, rows);
    }

    private static boolean list(
            SparsePattern given, int from, int to, int[] starts, int[] rows, int[] columns, int[] seenBefore) {
        int previous = from == 0 ? 0 : given.column(from - 1);
        for (int entry = from; entry < to; entry++) {
            int column = given.column(entry);
            int row = given.row(entry);
            if (column < previous || seenBefore[row] > column) {
                return false;
            }
            seenBefore[row] = column + 1;
            starts[column + 1] = entry + 1;
            rows[entry] = row;
            columns[entry] = column;
            previous = column;
        }
        return true;
    }

    /** Sorts stably by column, then merges repeats. */
    private static Pattern compress(SparsePattern given, int[] slotOfEntry) {
        int order = given.columns();
        int[] starts = new int[order + 1];
        for (int entry = 0; entry < slotOfEntry.length; entry++) {
            starts[given.column(entry) + 1]++;
        }
        Pattern.accumulate(starts);
        int[] next = Arrays.copyOf(starts, order);
        // Holds entries at first. Their rows replace them, never further on.
        int[] list = new int[slotOfEntry.length];
        for (int entry = 0; entry < slotOfEntry.length; entry++) {
            list[next[given.column(entry)]++] = entry;
        }
        int[] slotOfRow = new int[order];
        Arrays.fill(slotOfRow, -1);
        int size = 0;
        for (int column = 0, p = 0; column < order; column++) {
            int first = size;
            for (; p < next[column]; p++) {
                int entry = list[p];
                int row = given.row(entry);
                if (slotOfRow[row] < first) {
                    slotOfRow[row] = size;
                    list[size++] = row;
                }
                slotOfEntry[entry] = slotOfRow[row];
            }
            starts[column + 1] = size;
        }
        return new Pattern(order, starts, size == list.length ? list : Arrays.copyOf(list, size));
    }

    /** Returns the pattern of A + Aᵀ + I with rows ascending, and moves the entries' slots into it. */
    private static Pattern symmetrize(Pattern merged, int[] slotOfEntry) {
        int order = merged.order();
        Pattern graph = merged.graph();
        int[] starts = new int[order + 1];
        Arrays.setAll(starts, column -> Math.addExact(graph.pointers()[column], column));
        int[] next = Arrays.copyOf(starts, order);
        int[] rows = new int[starts[order]];
        for (int row = 0; row < order; row++) {
            rows[next[row]++] = row;
            for (int p = graph.pointers()[row]; p < graph.pointers()[row + 1]; p++) {
                rows[next[graph.indices()[p]]++] = row;
            }
        }
        Pattern full = new Pattern(order, starts, rows);
        int[] moved = locate(merged, full);
        Arrays.setAll(slotOfEntry, entry -> moved[slotOfEntry[entry]]);
        return full;
    }

    /** Returns the slot in {@code whole} of each slot of {@code part}, or -1 where it has none. */
    public static int[] locate(Pattern part, Pattern whole) {
        int[] slotOfRow = new int[whole.order()];
        Arrays.fill(slotOfRow, -1);
        int[] located = new int[part.entries()];
        for (int column = 0; column < whole.order(); column++) {
            int first = whole.pointers()[column];
            for (int p = first; p < whole.pointers()[column + 1]; p++) {
                slotOfRow[whole.indices()[p]] = p;
            }
            for (int p = part.pointers()[column]; p < part.pointers()[column + 1]; p++) {
                int slot = slotOfRow[part.indices()[p]];
                located[p] = slot < first ? -1 : slot;
            }
        }
        return located;
    }

    private void findMirrors() {
        int[] next = Arrays.copyOf(pattern.pointers(), pattern.order());
        for (int p = 0; p < mirrors.length; p++) {
            int row = pattern.indices()[p];
            mirrors[p] = next[row]++;
            if (mirrors[p] == p) {
                diagonal[row] = p;
            }
        }
    }

    private static int[] longRows(int[] rowCounts) {
        int[] found = new int[rowCounts.length];
        int count = 0;
        for (int row = 0; row < rowCounts.length; row++) {
            if (rowCounts[row] > LONG_LINE) {
                found[count++] = row;
            }
        }
        return Arrays.copyOf(found, count);
    }

    private static int longestLine(int[] pointers, int[] rowCounts) {
        int longest = 0;
        for (int k = 0; k < rowCounts.length; k++) {
            if (rowCounts[k] > longest || pointers[k + 1] - pointers[k] > longest) {
                longest = Math.max(rowCounts[k], pointers[k + 1] - pointers[k]);
            }
        }
        return longest;
    }

    public Symmetry symmetry() {
        return symmetry;
    }

    /** Returns whether the matrix is to be factored by Cholesky. */
    public boolean isHermitian() {
        return symmetry != Symmetry.GENERAL;
    }

    /** Returns the number of entries as the caller lists them. */
    public int callerEntries() {
        return callerEntries;
    }

    /** Returns the whole matrix's pattern, in the caller's numbering of rows and columns. */
    public Pattern pattern() {
        return pattern;
    }

    /** Returns the column of each slot. */
    public int[] columns() {
        return columns;
    }

    /** Returns whether the caller's entries are the slots, one for one and in order. */
    public boolean isIdentity() {
        return slots == null;
    }

    /** Returns the slot of one of the caller's entries. */
    public int slot(int entry) {
        return slots == null ? entry : slots[entry];
    }

    /** Returns, for a Hermitian matrix, the slot of each slot's mirror image. */
    public int[] mirrors() {
        return mirrors;
    }

    /** Returns, for a Hermitian matrix, the slot of each diagonal entry. */
    public int[] diagonal() {
        return diagonal;
    }

    /** Returns the most slots in a row or column. */
    public int longestLine() {
        return longestLine;
    }

    /** Returns the rows with more than {@link #LONG_LINE} slots. */
    public int[] longRows() {
        return longRows;
    }
}
