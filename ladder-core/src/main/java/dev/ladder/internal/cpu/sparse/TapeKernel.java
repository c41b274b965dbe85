package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.specialiser.Specialised;
import dev.ladder.internal.memory.Memory;

/** Plays a {@link Tape}. */
interface TapeKernel {
    Specialised<TapeKernel> VARIANTS = new Specialised<>(TapeKernel.class, TapeTemplate.class);

    /** Writes the run's entries of G into a work array of zeros. */
    void load(Tape tape, Memory values, Memory work);

    /** Computes and stores the columns of L. Entry q of L has the place {@code q - firstLower}. */
    void eliminate(Tape tape, Memory entries, Memory work, int firstLower);

    /** Stores the pivots and the columns of U, and judges the run. */
    void finish(Tape tape, ColumnFactors factors, Memory values, Memory work);
}
