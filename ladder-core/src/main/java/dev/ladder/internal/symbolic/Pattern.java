package dev.ladder.internal.symbolic;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The positions of a square matrix's entries, by compressed columns. Column j holds the rows {@code
 * indices[pointers[j]]} up to {@code indices[pointers[j + 1] - 1]}, each once, in any order.
 *
 * <p>A symmetric pattern without its diagonal is called a graph here; column v then lists the neighbours of v.
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
public record Pattern(int order, int[] pointers, int[] indices) {
    /**
     * A pass over entries calls a method for each column, or for each run of so many. A method that is called often is
     * compiled within a few thousand turns of its loop, and one long loop only after 60,000.
     */
    public static final int RUN = 128;

    /** Returns where the run that starts at {@code from} ends. */
    public static int runEnd(int from, int end) {
        return end - from > RUN ? from + RUN : end;
    }

    /** Returns the column of each entry. With it a pass is one loop, which is twice as fast as one for each column. */
    public int[] entryColumns() {
        int[] columns = new int[entries()];
        for (int column = 0; column < order; column++) {
            Arrays.fill(columns, pointers[column], pointers[column + 1], column);
        }
        return columns;
    }

    /** Returns the number of entries. */
    public int entries() {
        return pointers[order];
    }

    /** Returns the number of entries in a column. */
    public int count(int column) {
        return pointers[column + 1] - pointers[column];
    }

    /** Returns the index of an entry, or -1 if there is none. Scans its column. */
    public int find(int row, int column) {
        for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
            if (indices[p] == row) {
                return p;
            }
        }
        return -1;
    }

    /** Returns the pattern of the transpose, with rows ascending in each column. */
    public Pattern transpose() {
        int[] starts = new int[order + 1];
        countRows(starts, 1);
        accumulate(starts);
        return transpose(starts);
    }

    /** Adds the number of entries in each row i to {@code counts[i + shift]}. */
    public void countRows(int[] counts, int shift) {
        for (int from = 0, end = entries(); from < end; from = runEnd(from, end)) {
            countRows(from, runEnd(from, end), counts, shift);
        }
    }

    private void countRows(int from, int to, int[] counts, int shift) {
        for (int p = from; p < to; p++) {
            counts[indices[p] + shift]++;
        }
    }

    /** Returns the same pattern with rows ascending in each column, and no room to spare. */
    public Pattern sorted() {
        return transpose().transpose(pointers);
    }

    /** Transposes, given where each row's entries will start. */
    public Pattern transpose(int[] starts) {
        int[] next = Arrays.copyOf(starts, order);
        int[] columns = new int[entries()];
        for (int column = 0; column < order; column++) {
            scatter(column, next, columns);
        }
        return new Pattern(order, starts, columns);
    }

    private void scatter(int column, int[] next, int[] columns) {
        for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
            columns[next[indices[p]]++] = column;
        }
    }

    /** Returns the pattern of G(i, j) = A(rowOrder[i], columnOrder[j]). Entries keep their order within a column. */
    public Pattern permute(int[] rowOrder, int[] columnOrder) {
        int[] rowPositions = Permutations.inverse(rowOrder);
        int[] starts = new int[order + 1];
        int[] rows = new int[entries()];
        for (int j = 0; j < order; j++) {
            starts[j + 1] = appendRenumbered(columnOrder[j], rowPositions, rows, starts[j]);
        }
        return new Pattern(order, starts, rows);
    }

    private int appendRenumbered(int column, int[] rowPositions, int[] list, int from) {
        int size = from;
        for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
            list[size++] = rowPositions[indices[p]];
        }
        return size;
    }

    /** Returns the graph of A + Aᵀ. One triangle of a symmetric matrix gives the same graph as both. */
    public Pattern graph() {
        Pattern own = graphIfSortedAndSymmetric();
        if (own != null) {
            return own;
        }
        Pattern mirror = transpose();
        int[] starts = new int[order + 1];
        int[] neighbours = new int[entries()];
        int[] listedFor = new int[order];
        Arrays.fill(listedFor, -1);
        int size = 0;
        for (int vertex = 0; vertex < order; vertex++) {
            if (neighbours.length - size < count(vertex) + mirror.count(vertex)) {
                neighbours = Arrays.copyOf(neighbours, Math.multiplyExact(2, entries()));
            }
            listedFor[vertex] = vertex;
            size = mirror.appendUnlisted(vertex, listedFor, neighbours, size);
            size = appendUnlisted(vertex, listedFor, neighbours, size);
            starts[vertex + 1] = size;
        }
        return new Pattern(order, starts, neighbours);
    }

    /** Returns the pattern without its diagonal if it is symmetric and its rows ascend, or else null. */
    public @Nullable Pattern graphIfSortedAndSymmetric() {
        int[] next = Arrays.copyOf(pointers, order);
        for (int column = 0; column < order; column++) {
            if (!meetsMirrorImages(column, next)) {
                return null;
            }
        }
        int[] starts = new int[order + 1];
        int[] rows = new int[entries()];
        for (int column = 0; column < order; column++) {
            starts[column + 1] = appendOffDiagonal(column, rows, starts[column]);
        }
        return new Pattern(order, starts, rows);
    }

    /** If rows ascend, walking the entries column by column meets the mirror images in each column in their own order. */
    private boolean meetsMirrorImages(int column, int[] next) {
        // Earlier columns should have met all the rows above the diagonal.
        for (int p = next[column], end = pointers[column + 1]; p < end; p++) {
            int row = indices[p];
            int mirror = next[row]++;
            if (row < column || mirror == pointers[row + 1] || indices[mirror] != column) {
                return false;
            }
        }
        return true;
    }

    private int appendOffDiagonal(int column, int[] list, int from) {
        int size = from;
        for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
            list[size] = indices[p];
            size += differ(indices[p], column);
        }
        return size;
    }

    private int appendUnlisted(int column, int[] listedFor, int[] list, int from) {
        int size = from;
        for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
            int row = indices[p];
            list[size] = row;
            size += differ(listedFor[row], column);
            listedFor[row] = column;
        }
        return size;
    }

    /** Returns 1 if two indices differ, else 0, without a branch to mispredict. */
    public static int differ(int first, int second) {
        return ((first - second) | (second - first)) >>> (Integer.SIZE - 1);
    }

    /** Marks what a vertex reaches and lists it, nearest first, from {@code queue[from]} on. Returns the list's end. */
    public int searchBreadthFirst(int start, boolean[] reached, int[] queue, int from) {
        int queued = from;
        reached[start] = true;
        queue[queued++] = start;
        for (int next = from; next < queued; next++) {
            for (int p = pointers[queue[next]], end = pointers[queue[next] + 1]; p < end; p++) {
                if (!reached[indices[p]]) {
                    reached[indices[p]] = true;
                    queue[queued++] = indices[p];
                }
            }
        }
        return queued;
    }

    /** Returns the length above which a row or column counts as dense, and is kept out of the orderings. */
    public int denseThreshold() {
        return Math.max(16, (int) (10 * Math.sqrt(order)));
    }

    /** Turns counts, stored one place late, into starts. */
    public static void accumulate(int[] counts) {
        for (int k = 1; k < counts.length; k++) {
            counts[k] += counts[k - 1];
        }
    }
}
