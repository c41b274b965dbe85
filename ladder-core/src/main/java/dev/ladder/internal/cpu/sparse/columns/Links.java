package dev.ladder.internal.cpu.sparse.columns;

import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;
import java.util.BitSet;

/** Part of the factors as a graph: each pivot has a line of links to others, in ascending order. Immutable. */
public final class Links {
    public final int[] starts;
    public final int[] targets;

    /** Where each link's value is stored among the factors' entries. */
    public final int[] places;

    /**
     * Where a search may leave each line. If its first target links to all the others, that one is enough (Eisenstat and
     * Liu, SIAM J. Matrix Anal. Appl. 13, 1992).
     */
    private final int[] searchEnds;

    private Links(int[] starts, int[] targets, int[] places) {
        this.starts = starts;
        this.targets = targets;
        this.places = places;
        searchEnds = new int[starts.length - 1];
        for (int k = 0; k < searchEnds.length; k++) {
            searchEnds[k] = searchEnd(k);
        }
    }

    private int searchEnd(int k) {
        int first = starts[k];
        int end = starts[k + 1];
        for (int p = first + 1; p < end; p++) {
            if (Arrays.binarySearch(targets, starts[targets[first]], starts[targets[first] + 1], targets[p]) < 0) {
                return end;
            }
        }
        return Math.min(first + 1, end);
    }

    /** Links each column k to the rows from index {@code firsts[k]} up to {@code ends[k]}, or those rows to it. */
    static Links of(int[] rows, int[] firsts, int[] ends, int offset, boolean byRows) {
        int[] starts = new int[ends.length + 1];
        for (int k = 0; k < ends.length; k++) {
            for (int p = firsts[k]; p < ends[k]; p++) {
                starts[(byRows ? rows[p] : k) + 1]++;
            }
        }
        Pattern.accumulate(starts);
        int[] next = starts.clone();
        int[] targets = new int[starts[ends.length]];
        int[] places = new int[targets.length];
        for (int k = 0; k < ends.length; k++) {
            for (int p = firsts[k]; p < ends[k]; p++) {
                int link = next[byRows ? rows[p] : k]++;
                targets[link] = byRows ? k : rows[p];
                places[link] = offset + p;
            }
        }
        return new Links(starts, targets, places);
    }

    /** Adds to a set all that its members from {@code from} up to {@code to} reach. The links must lead upwards. */
    public void extend(BitSet set, int from, int to) {
        for (int k = set.nextSetBit(from); k >= 0 && k < to; k = set.nextSetBit(k + 1)) {
            search(k, set);
        }
    }

    /** Extends a set likewise, and appends its members in the range to a list of this size. Returns the new size. */
    public int extend(BitSet set, int from, int to, int[] list, int size) {
        int end = size;
        for (int k = set.nextSetBit(from); k >= 0 && k < to; k = set.nextSetBit(k + 1)) {
            search(k, set);
            list[end++] = k;
        }
        return end;
    }

    private void search(int k, BitSet set) {
        for (int p = starts[k], end = searchEnds[k]; p < end; p++) {
            set.set(targets[p]);
        }
    }

    /** Adds one pivot's targets to a set. */
    public void addTargets(int k, BitSet set) {
        for (int p = starts[k]; p < starts[k + 1]; p++) {
            set.set(targets[p]);
        }
    }
}
