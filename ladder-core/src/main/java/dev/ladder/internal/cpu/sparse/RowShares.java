package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.symbolic.Pattern;

/**
 * Some entries of an {@link EntryList}, dealt out by the owners of their rows. Each row keeps the order of its entries, so
 * threads that take a share each round as one thread would. Immutable.
 */
public final class RowShares {
    final EntryList list;

    /** Where each share starts, counting entries. */
    final int[] starts;

    /** Twos: an entry's index in the list, and its column. */
    final int[] picks;

    /** Deals the columns {@code from} to {@code to - 1}. Owners run from 0 to {@code shares - 1}. */
    public RowShares(EntryList list, int from, int to, int[] owners, int shares) {
        this.list = list;
        starts = new int[shares + 1];
        for (int p = list.starts[from]; p < list.starts[to]; p++) {
            starts[owners[list.rows[p]] + 1]++;
        }
        Pattern.accumulate(starts);
        picks = new int[Math.multiplyExact(2, starts[shares])];
        int[] next = starts.clone();
        for (int column = from; column < to; column++) {
            for (int p = list.starts[column]; p < list.starts[column + 1]; p++) {
                int at = 2 * next[owners[list.rows[p]]]++;
                picks[at] = p;
                picks[at + 1] = column;
            }
        }
    }
}
