package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** A wide panel of a {@link Tape} for one matrix, with the lanes along the rows. */
interface SupernodeKernel {
    Variants<SupernodeKernel> VARIANTS = Variants.of(SupernodeTemplate.class);

    /**
     * Updates one target by {@code width} columns whose entries start at q, with U's from {@code place} on, and whose
     * {@code length} rows below are listed from {@code from} on. Vectors are aligned with the ends of the columns, so
     * they read up to a vector's length before the first; {@code dense} has that much room too.
     */
    void update(
            char[] places,
            int from,
            int length,
            int width,
            Memory entries,
            int q,
            Memory work,
            int place,
            Memory dense);
}
