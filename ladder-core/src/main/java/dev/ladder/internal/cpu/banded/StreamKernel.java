package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Solves interleaved tridiagonal systems where they lie, a row of a strip at a time, so that arithmetic overlaps with
 * the streams from memory. It rounds as {@link EliminationKernel} does, but keeps only the pivots in the band.
 */
interface StreamKernel {
    Variants<StreamKernel> VARIANTS = Variants.of(StreamTemplate.class);

    /** Eliminates a row with the one above. Stops with false at the first pack of a pivoted band that may need an exchange. */
    boolean forward(Streams streams, Band band, int row);

    /** Solves a row after the one below. Returns false if some system may have failed. */
    boolean backward(Streams streams, Band band, int row);

    /**
     * Reads both ends of some rows of the lines, and returns a number that only keeps the loads alive. Each row is on
     * pages of its own, whose translations the processor then looks up together rather than in turn.
     */
    double touch(Rows rows, int count, int fromRow, int toRow);

    /** Adjacent lines, whose entries for row i start at {@code start + i * rowStep}. */
    record Rows(Memory memory, long start, long rowStep) {
        long row(int row) {
            return start + row * rowStep;
        }
    }

    /** The operands of {@code count} systems, which is a multiple of the lanes. */
    record Streams(Rows lower, Rows diagonal, Rows upper, Rows x, int count) {
        boolean isPlain() {
            return lower.memory.isPlain() && diagonal.memory.isPlain() && upper.memory.isPlain() && x.memory.isPlain();
        }
    }
}
