package dev.ladder.cuda.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * The last few small blocks that a stream has freed, kept for its next allocations. The driver's pool unmaps its idle
 * memory at every wait, and mapping it again for a call's status takes longer than most solves.
 */
final class Spares {
    static final long NONE = 0;
    private static final long LARGEST_BYTES = 4 << 20;
    private static final int MOST = 8;

    private final LongConsumer free;
    private final List<Block> blocks = new ArrayList<>();

    private record Block(long address, long bytes) {}

    Spares(LongConsumer free) {
        this.free = free;
    }

    /** Returns the address of a block of just this size, or {@link #NONE}. */
    long take(long bytes) {
        for (int k = blocks.size() - 1; k >= 0; k--) {
            if (blocks.get(k).bytes() == bytes) {
                return blocks.remove(k).address();
            }
        }
        return NONE;
    }

    void keepOrFree(long address, long bytes) {
        if (bytes > LARGEST_BYTES) {
            free.accept(address);
            return;
        }
        blocks.add(new Block(address, bytes));
        if (blocks.size() > MOST) {
            free.accept(blocks.removeFirst().address());
        }
    }

    void freeAll() {
        while (!blocks.isEmpty()) {
            free.accept(blocks.removeLast().address());
        }
    }
}
