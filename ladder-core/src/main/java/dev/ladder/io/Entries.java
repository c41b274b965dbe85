package dev.ladder.io;

import dev.ladder.io.MatrixMarket.Symmetry;
import java.util.Arrays;

/** A list of entries that grows as they arrive, so that a false promise of many costs no memory. */
final class Entries {
    private static final int FIRST_CAPACITY = 1 << 16;
    private static final int GROWTH = 4;
    private static final int MAX_DIGIT_BITS = 11;
    private static final long MIRRORED = 1;

    private final int promised;
    private final int parts;
    private final int rowBits;
    private final int positionBits;
    private int count;
    // From the high bits down, a key holds the column, the row and the MIRRORED flag.
    private long[] keys = {};
    private double[] values = {};

    Entries(MatrixMarket.Header header, int promised, int parts) {
        this.promised = promised;
        this.parts = parts;
        this.rowBits = bitsFor(header.rows());
        this.positionBits = rowBits + bitsFor(header.columns());
    }

    private static int bitsFor(int extent) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(extent - 1, 0));
    }

    int count() {
        return count;
    }

    int row(int k) {
        return (int) (position(k) & ((1L << rowBits) - 1));
    }

    int column(int k) {
        return (int) (position(k) >> rowBits);
    }

    /** Returns the values themselves, a complex one as two. */
    double[] values() {
        return values;
    }

    private long position(int k) {
        return keys[k] >> 1;
    }

    void add(int row, int column, double re, double im) {
        if (count == keys.length) {
            resize(nextCapacity());
        }
        keys[count] = (((long) column << rowBits) | row) << 1;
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

    private void resize(int capacity) {
        if (capacity != keys.length) {
            keys = Arrays.copyOf(keys, capacity);
            values = Arrays.copyOf(values, parts * capacity);
        }
    }

    /** Returns how many entries there will be after {@link #mirror}. */
    long mirroredCount() {
        long total = count;
        for (int k = 0; k < count; k++) {
            total += row(k) == column(k) ? 0 : 1;
        }
        return total;
    }

    /** Appends the mirror image of each entry off the diagonal. */
    void mirror(Symmetry symmetry) {
        int listed = count;
        resize((int) mirroredCount());
        for (int k = 0; k < listed; k++) {
            if (row(k) != column(k)) {
                double re = values[parts * k];
                double im = values[parts * k + parts - 1];
                add(
                        /* row= */ column(k),
                        /* column= */ row(k),
                        symmetry == Symmetry.SKEW_SYMMETRIC ? -re : re,
                        symmetry == Symmetry.SYMMETRIC ? im : 0 - im);
                keys[count - 1] |= MIRRORED;
            }
        }
    }

    /**
     * Orders the entries by column, then by row, then as listed. This is a radix sort from the lowest digit up: linear
     * in the count whatever the matrix's order, with digits narrow enough for their buckets' ends to stay in cache.
     */
    void sort() {
        if (ascends(positionBits)) {
            return;
        }
        int sortedBits = ascends(rowBits) ? rowBits : 0;
        int passes = Math.ceilDiv(positionBits - sortedBits, MAX_DIGIT_BITS);
        int digitBits = Math.ceilDiv(positionBits - sortedBits, passes);
        long[] spareKeys = new long[count];
        double[] spareValues = new double[parts * count];
        for (int pass = 0; pass < passes; pass++) {
            long[] oldKeys = keys;
            double[] oldValues = values;
            distribute(1 + sortedBits + pass * digitBits, digitBits, spareKeys, spareValues);
            keys = spareKeys;
            values = spareValues;
            spareKeys = oldKeys;
            spareValues = oldValues;
        }
    }

    private boolean ascends(int lowBits) {
        long mask = (1L << lowBits) - 1;
        for (int k = 1; k < count; k++) {
            if ((position(k) & mask) < (position(k - 1) & mask)) {
                return false;
            }
        }
        return true;
    }

    private void distribute(int shift, int digitBits, long[] newKeys, double[] newValues) {
        int mask = (1 << digitBits) - 1;
        int[] next = new int[mask + 2];
        for (int k = 0; k < count; k++) {
            next[((int) (keys[k] >> shift) & mask) + 1]++;
        }
        for (int digit = 1; digit < next.length; digit++) {
            next[digit] += next[digit - 1];
        }
        for (int k = 0; k < count; k++) {
            int place = next[(int) (keys[k] >> shift) & mask]++;
            newKeys[place] = keys[k];
            newValues[parts * place] = values[parts * k];
            newValues[parts * place + parts - 1] = values[parts * k + parts - 1];
        }
    }

    /** Once sorted, returns a mirror image that falls on a listed entry, or -1. */
    int firstClash() {
        for (int k = 1; k < count; k++) {
            if ((keys[k] ^ keys[k - 1]) == MIRRORED) {
                return k;
            }
        }
        return -1;
    }

    /** Once sorted, replaces the entries at each position by their sum. */
    void sumRepeats() {
        int last = -1;
        for (int k = 0; k < count; k++) {
            boolean repeat = last >= 0 && position(k) == position(last);
            if (!repeat) {
                keys[++last] = keys[k];
            }
            for (int part = 0; part < parts; part++) {
                double value = values[parts * k + part];
                values[parts * last + part] = repeat ? values[parts * last + part] + value : value;
            }
        }
        count = last + 1;
        resize(count);
    }
}
