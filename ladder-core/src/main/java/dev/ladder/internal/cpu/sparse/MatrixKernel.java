package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** Work on the values of a matrix, or of one matrix in each lane. */
interface MatrixKernel {
    Variants<MatrixKernel> VARIANTS = Variants.of(MatrixTemplate.class);

    /** Adds each of the caller's entries to its slot. */
    void accumulate(EntryMap entries, Memory given, Memory values);

    /** Fills the triangle that holds zeros with the conjugate of the other. */
    void mirror(EntryMap entries, Memory values);

    /** Returns the lanes in which a slot from {@code from} to {@code to - 1} is not the conjugate of its mirror image. */
    long asymmetricLanes(EntryMap entries, Memory values, double tolerance, int from, int to);

    /** Writes |re| + |im| of each slot of the first lane, halved for a complex type so as not to overflow. */
    void magnitudes(Memory values, double[] magnitudes);
}
