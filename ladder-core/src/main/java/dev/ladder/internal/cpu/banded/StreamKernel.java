package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.specialiser.Specialised;
import dev.ladder.internal.memory.Memory;

/**
 * Loads, factors and forward-substitutes interleaved tridiagonal systems in one loop, so that arithmetic and four
 * streams from memory overlap. It rounds as {@link InOrder} does, but keeps no multipliers.
 */
interface StreamKernel {
    Specialised<StreamKernel> VARIANTS = new Specialised<>(StreamKernel.class, StreamTemplate.class);

    /**
     * Eliminates one row of {@code count} systems, a multiple of the lanes, after the row above. The streams are the
     * three diagonals and x. Returns false if a pivoted band needs an exchange.
     */
    boolean eliminate(Rows[] streams, int row, int count, Band band, Sides sides);

    /** Adjacent lines, whose entries for row i start at {@code start + i * rowStep}. */
    record Rows(Memory memory, long start, long rowStep) {
        long row(int row) {
            return start + row * rowStep;
        }
    }
}
