package dev.ladder.internal.symbolic;

/** Permutations as index lists: {@code order[k]} is the old index at new position k. */
public final class Permutations {
    private Permutations() {}

    /** Returns 0, 1, ..., length - 1. */
    public static int[] identity(int length) {
        int[] order = new int[length];
        for (int k = 0; k < length; k++) {
            order[k] = k;
        }
        return order;
    }

    /** Returns whether each index stays where it is. */
    public static boolean isIdentity(int[] order) {
        for (int k = 0; k < order.length; k++) {
            if (order[k] != k) {
                return false;
            }
        }
        return true;
    }

    /** Returns the new position of each old index. */
    public static int[] inverse(int[] order) {
        int[] positions = new int[order.length];
        for (int k = 0; k < order.length; k++) {
            positions[order[k]] = k;
        }
        return positions;
    }

    /** Returns {@code values[order[k]]} for each k: of two orders, the first followed by the second. */
    public static int[] select(int[] values, int[] order) {
        int[] selected = new int[order.length];
        for (int k = 0; k < order.length; k++) {
            selected[k] = values[order[k]];
        }
        return selected;
    }

    /** Sorts {@code order} stably by {@code keys[order[k]]}, each key lying in [0, keyCount). */
    public static int[] sortedByKey(int[] order, int[] keys, int keyCount) {
        int[] next = new int[keyCount + 1];
        for (int index : order) {
            next[keys[index] + 1]++;
        }
        Pattern.accumulate(next);
        int[] sorted = new int[order.length];
        for (int index : order) {
            sorted[next[keys[index]]++] = index;
        }
        return sorted;
    }
}
