package dev.ladder.internal.cpu.sparse.columns.tape;

import java.util.BitSet;

/**
 * The refactorization of a run of columns in one page, with every index worked out beforehand. Immutable.
 *
 * <p>The run is computed in a small work array: its entries of L, then those of U, then its pivots. A place is an index
 * into that array, and takes 16 bits. Each column of L that touches the run, in ascending order, updates all its target
 * columns there before the next begins. So it is read once, and its length costs one mispredicted branch at most.
 *
 * <ul>
 *   <li>A <em>short column</em> is 1 to {@link #SHORT_ROWS} entries of a column of L. Its header is its {@link #shape}, then
 *       for one of the run's own columns the place of the pivot to divide by, and for an earlier one the two halves of
 *       its index in L. Each target lists the place of U's entry, and then a place for each row.
 *   <li>A <em>supernode</em> is adjacent columns of L with one pattern. Each target lists how many of its last columns it takes, the place of U's
 *       entry for the first of these, and then a place for each row below the first {@link #groupWidth} of them.
 * </ul>
 *
 * @param from the first column
 * @param to the column after the last
 * @param loads the entries of the matrix to load
 * @param lists the short columns and the supernodes' targets, in the order of their use
 * @param supernodes threes: a supernode's range of the lists, and its last column. The earlier columns end with an
 *     empty supernode, and so do the run's own.
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
record Tape(int from, int to, Loads loads, char[] lists, int[] supernodes) {
    static final int SHORT_ROWS = 4;
    static final int LAST_PLACE = 0xFFFF;
    static final int OWN_HEADER = 2;
    static final int EARLIER_HEADER = 3;
    static final int STRIDE_MASK = 7;
    static final int LENGTH_SHIFT = 3;

    /** Gathering a supernode's rows for vectors pays from this many columns. */
    static final int WIDE = 8;

    /** Returns whether some target takes a wide part of a supernode. */
    boolean hasWide(int[] lowerStarts) {
        for (int i = 0; i < supernodes.length; i += 3) {
            int list = supernodes[i];
            while (list < supernodes[i + 1]) {
                int width = lists[list];
                if (width >= WIDE) {
                    return true;
                }
                int column = supernodes[i + 2];
                list += 2 + width - groupWidth(width) + lowerStarts[column + 1] - lowerStarts[column];
            }
        }
        return false;
    }

    /**
     * Entries of the matrix, with the powers of two that scale them and their places.
     *
     * @param words for each entry, its slot, shifted left past {@code scaleBits} bits that index {@code scales}
     * @param scales the last is zero
     * @param places empty if there is a word for every place, in order
     */
    record Loads(int[] words, int scaleBits, double[] scales, char[] places) {
        /**
         * Returns the same for every place, if that takes no more memory. The work array then needs no clearing and is
         * written in order. A place of fill takes a neighbour's entry times zero.
         */
        Loads inOrderIfDense(int size) {
            if ((long) size * Integer.BYTES > (long) words.length * (Integer.BYTES + Character.BYTES)) {
                return this;
            }
            int[] all = new int[size];
            BitSet given = new BitSet(size);
            for (int i = 0; i < words.length; i++) {
                all[places[i]] = words[i];
                given.set(places[i]);
            }
            for (int place = given.nextClearBit(0); place < size; place = given.nextClearBit(place + 1)) {
                all[place] = all[Math.max(place - 1, 0)] | (scales.length - 1);
            }
            return new Loads(all, scaleBits, scales, new char[0]);
        }
    }

    /** Packs the length of each target's list in a short column with that of them all, which is at most the run's size. */
    static char shape(int rows, int targets) {
        return (char) ((targets * (rows + 1)) << LENGTH_SHIFT | (rows + 1));
    }

    /** A supernode's columns are applied four at a time, then two, then one. Returns the size of the first group. */
    static int groupWidth(int width) {
        return width >= 4 ? 4 : Math.min(width, 2);
    }
}
