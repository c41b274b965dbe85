package dev.ladder.io;

import dev.ladder.io.MatrixMarket.Symmetry;
import java.util.Arrays;

/** A list of entries that grows as they arrive, so that a false promise of many costs no memory. */
final class Entries {
    private static final int FIRST_CAPACITY = 1 << 16;
    private static final int GROWTH = 4;

    final int parts;
    int count;
    int[] rows = {};
    int[] columns = {};
    double[] values = {};

    private final int promised;

    Entries(int promised, int parts) {
        this.promised = promised;
        this.parts = parts;
    }

    void add(int row, int column, double re, double im) {
        if (count == rows.length) {
            resize(nextCapacity());
        }
        rows[count] = row;
        columns[count] = column;
        values[parts * count] = re;
        if (parts == 2) {
            values[2 * count + 1] = im;
        }
        count++;
    }

    // Steps down from the promise, so that the last and largest copy is a quarter of it.
    private int nextCapacity() {
        int capacity = promised;
        while (capacity / GROWTH > Math.max(count, FIRST_CAPACITY)) {
            capacity /= GROWTH;
        }
        return capacity;
    }

    void resize(int capacity) {
        if (capacity != rows.length) {
            rows = Arrays.copyOf(rows, capacity);
            columns = Arrays.copyOf(columns, capacity);
            values = Arrays.copyOf(values, parts * capacity);
        }
    }

    long offDiagonalCount() {
        long offDiagonal = 0;
        for (int k = 0; k < count; k++) {
            offDiagonal += rows[k] == columns[k] ? 0 : 1;
        }
        return offDiagonal;
    }

    /** Appends the mirror image of each entry off the diagonal. */
    void mirror(Symmetry symmetry) {
        int listed = count;
        resize((int) (listed + offDiagonalCount()));
        for (int k = 0; k < listed; k++) {
            if (rows[k] != columns[k]) {
                double re = values[parts * k];
                double im = parts == 2 ? values[2 * k + 1] : 0;
                add(
                        columns[k],
                        rows[k],
                        symmetry == Symmetry.SKEW_SYMMETRIC ? -re : re,
                        symmetry == Symmetry.SYMMETRIC ? im : 0 - im);
            }
        }
    }

    /** Returns whether entries come by column, then by row, without repeats. */
    boolean isCanonical() {
        for (int k = 1; k < count; k++) {
            if (columns[k] < columns[k - 1] || (columns[k] == columns[k - 1] && rows[k] <= rows[k - 1])) {
                return false;
            }
        }
        return true;
    }

    /** Returns the entries' numbers by column, then by row, then as listed. */
    int[] canonicalOrder(int rowCount, int columnCount) {
        int[] order = new int[count];
        Arrays.setAll(order, k -> k);
        return sortedBy(columns, columnCount, sortedBy(rows, rowCount, order));
    }

    // A stable radix sort. Digits are about as wide as the count: one pass as a rule, and no memory for a huge order.
    private int[] sortedBy(int[] keys, int bound, int[] unsorted) {
        int digitBits = Math.clamp(Integer.SIZE - Integer.numberOfLeadingZeros(count), 8, 30);
        int mask = (1 << digitBits) - 1;
        int[] order = unsorted;
        for (int shift = 0; (bound - 1L) >> shift > 0; shift += digitBits) {
            int[] next = new int[Math.min((bound - 1) >> shift, mask) + 2];
            for (int k = 0; k < count; k++) {
                next[((keys[k] >> shift) & mask) + 1]++;
            }
            for (int digit = 1; digit < next.length; digit++) {
                next[digit] += next[digit - 1];
            }
            int[] sorted = new int[count];
            for (int k : order) {
                sorted[next[(keys[k] >> shift) & mask]++] = k;
            }
            order = sorted;
        }
        return order;
    }

    boolean samePosition(int k, int l) {
        return rows[k] == rows[l] && columns[k] == columns[l];
    }

    /** Returns the entries in {@code order}, with neighbours at one position summed. */
    Entries summed(int[] order) {
        Entries sums = new Entries(count, parts);
        sums.resize(count);
        for (int k : order) {
            int last = sums.count - 1;
            if (last >= 0 && sums.rows[last] == rows[k] && sums.columns[last] == columns[k]) {
                for (int part = 0; part < parts; part++) {
                    sums.values[parts * last + part] += values[parts * k + part];
                }
            } else {
                sums.add(rows[k], columns[k], values[parts * k], values[parts * k + parts - 1]);
            }
        }
        sums.resize(sums.count);
        return sums;
    }
}
