package dev.ladder.internal.symbolic;

import java.util.Arrays;

/** A priority queue for small integer keys: a doubly linked list per key, last in, first out. */
final class BucketQueue {
    private static final int NONE = -1;

    private final int itemCount;
    /** Links of the items, and after them of one list head per key. */
    private final int[] next;

    private final int[] previous;
    private int leastHead;

    BucketQueue(int itemCount, int largestKey) {
        this.itemCount = itemCount;
        next = new int[itemCount + largestKey + 1];
        previous = new int[itemCount];
        Arrays.fill(next, NONE);
        leastHead = next.length - 1;
    }

    void add(int item, int key) {
        int head = itemCount + key;
        int follower = next[head];
        next[item] = follower;
        previous[item] = head;
        next[head] = item;
        if (follower != NONE) {
            previous[follower] = item;
        }
        leastHead = Math.min(leastHead, head);
    }

    void remove(int item) {
        int follower = next[item];
        next[previous[item]] = follower;
        if (follower != NONE) {
            previous[follower] = previous[item];
        }
    }

    /** Removes and returns an item with the least key. There must be one. */
    int poll() {
        while (next[leastHead] == NONE) {
            leastHead++;
        }
        int item = next[leastHead];
        remove(item);
        return item;
    }
}
