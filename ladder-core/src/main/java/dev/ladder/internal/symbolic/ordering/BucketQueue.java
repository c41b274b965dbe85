package dev.ladder.internal.symbolic.ordering;

import java.util.Arrays;

/** A priority queue for small integer keys: a doubly linked list per key, last in, first out. */
final class BucketQueue {
    /** Ends every list. It has a link of its own to write to, which saves a branch. */
    private final int end;

    /** Links of the items, of the end, and of one list head per key. */
    private final int[] next;

    private final int[] previous;
    private int leastHead;

    BucketQueue(int itemCount, int largestKey) {
        end = itemCount;
        next = new int[itemCount + largestKey + 2];
        previous = new int[itemCount + 1];
        Arrays.fill(next, end);
        leastHead = next.length - 1;
    }

    void add(int item, int key) {
        int head = end + 1 + key;
        int follower = next[head];
        next[item] = follower;
        previous[item] = head;
        next[head] = item;
        previous[follower] = item;
        leastHead = Math.min(leastHead, head);
    }

    void remove(int item) {
        int follower = next[item];
        int leader = previous[item];
        next[leader] = follower;
        previous[follower] = leader;
    }

    /** Removes and returns an item with the least key. There must be one. */
    int poll() {
        while (next[leastHead] == end) {
            leastHead++;
        }
        int item = next[leastHead];
        remove(item);
        return item;
    }
}
