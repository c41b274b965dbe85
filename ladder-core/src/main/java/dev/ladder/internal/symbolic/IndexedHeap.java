package dev.ladder.internal.symbolic;

/** A binary min-heap of the items 0 to capacity - 1, whose keys can be lowered in place. */
public final class IndexedHeap {
    private final int[] items;
    private final long[] keys;
    /** Slots count from 1, so 0 means absent. */
    private final int[] slotOf;

    private int size;

    public IndexedHeap(int capacity) {
        items = new int[capacity + 1];
        keys = new long[capacity + 1];
        slotOf = new int[capacity];
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public boolean contains(int item) {
        return slotOf[item] != 0;
    }

    public long key(int item) {
        return keys[slotOf[item]];
    }

    public long leastKey() {
        return keys[1];
    }

    /** Inserts an item, or lowers its key. */
    public void offer(int item, long key) {
        int slot = contains(item) ? slotOf[item] : ++size;
        while (slot > 1 && keys[slot / 2] > key) {
            place(slot, items[slot / 2], keys[slot / 2]);
            slot /= 2;
        }
        place(slot, item, key);
    }

    /** Removes and returns an item with the least key. */
    public int poll() {
        int least = items[1];
        int item = items[size];
        long key = keys[size];
        size--;
        int slot = 1;
        for (int child = 2; child <= size; child = 2 * slot) {
            int smaller = child < size && keys[child + 1] < keys[child] ? child + 1 : child;
            if (keys[smaller] >= key) {
                break;
            }
            place(slot, items[smaller], keys[smaller]);
            slot = smaller;
        }
        place(slot, item, key);
        slotOf[least] = 0;
        return least;
    }

    public void clear() {
        for (; size > 0; size--) {
            slotOf[items[size]] = 0;
        }
    }

    private void place(int slot, int item, long key) {
        items[slot] = item;
        keys[slot] = key;
        slotOf[item] = slot;
    }
}
