package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** Applies the strips of a {@link Tape}. */
interface StripKernel {
    Variants<StripKernel> VARIANTS = Variants.of(StripTemplate.class);

    /** Applies strips of columns before the run, which are among the factors' entries. */
    void applyEarlier(char[] lists, int from, int to, Memory entries, Memory work);

    /** Divides and applies strips of the run's own columns, which follow each other from {@code firstPlace} on. */
    void applyOwn(char[] lists, int from, int to, int firstPlace, Memory work);
}
