package dev.ladder.internal.cpu.product;

import dev.ladder.internal.memory.Memory;

/** The places that a double loop visits: {@code start + i * inner + j * outer}. */
record Walk(Memory memory, long start, long inner, long outer) {
    Walk skip(int inners) {
        return new Walk(memory, start + inners * inner, inner, outer);
    }

    /** Returns whether a vector can be loaded along the inner loop. */
    boolean suitsVectors() {
        return inner == 0 || inner == 1;
    }
}
