package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.specialiser.Specialised;
import dev.ladder.internal.memory.Memory;

/** Applies the strips of a {@link Tape}. */
interface StripKernel {
    Specialised<StripKernel> VARIANTS = new Specialised<>(StripKernel.class, StripTemplate.class);

    /**
     * Applies the strips in a range of the lists, which is not empty, and stores their entries of L. Returns false if
     * those are large enough to be worth measuring.
     */
    boolean apply(Tape tape, int from, int to, ColumnFactors factors, Memory work);
}
