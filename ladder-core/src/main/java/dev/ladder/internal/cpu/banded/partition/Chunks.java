package dev.ladder.internal.cpu.banded.partition;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.banded.elimination.Grouping;
import dev.ladder.internal.cpu.banded.tridiagonal.Pipeline;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.transfer.Stretch;

/**
 * How a {@link Partition} cuts a system of some order. The chunks start at row 1 and end before the last row, so all
 * their entries are inside the matrix.
 */
record Chunks(int order, int count, int length) {
    /** The count is a multiple of this, so that any machine can deal the chunks evenly to its lanes. */
    private static final int MOST_LANES = 16;

    /** Chunks are long, because the processor takes a while to start prefetching each. */
    static Chunks of(int order) {
        int count = MOST_LANES * Math.ceilDiv(order - 2, MOST_LANES * Pipeline.MOST_ORDER);
        return new Chunks(order, count, (order - 2) / count);
    }

    /** Returns the number of rows that are not in the interior of a chunk. */
    int reducedOrder() {
        return order - count * (length - 2);
    }

    Grouping grouping(Cpu cpu, ElementType<?> type) {
        return Grouping.ofChunks(cpu, type, length, count);
    }

    Stretch whole() {
        return Stretch.of(0, 0, length);
    }

    Stretch interior() {
        return Stretch.of(1, 1, length - 2);
    }
}
