package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** What a {@link Tape} does before and after its strips and panels. */
interface TapeKernel {
    Variants<TapeKernel> VARIANTS = Variants.of(TapeTemplate.class);

    /** Writes the run's entries of G into a work array of zeros. */
    void load(Tape.Loads loads, Memory values, Memory work);

    /** Writes every place of the run, from loads that are in order. */
    void loadInOrder(Tape.Loads loads, Memory values, Memory work);

    /** Stores the columns of L, and measures the multipliers if they may be over the limit. */
    void storeLower(Tape tape, ColumnFactors factors, Memory work, Memory instabilities);

    /** Stores the pivots and the columns of U, and measures the growth if it may be over the limit. */
    void finish(Tape tape, ColumnFactors factors, Memory values, Memory work, Memory instabilities);
}
