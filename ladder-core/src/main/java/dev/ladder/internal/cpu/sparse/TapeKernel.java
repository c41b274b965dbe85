package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.specialiser.Specialised;
import dev.ladder.internal.memory.Memory;

/** Plays a {@link Tape}. */
interface TapeKernel {
    Specialised<TapeKernel> VARIANTS = new Specialised<>(TapeKernel.class, TapeTemplate.class);

    /** Writes the run's entries of G into a work array of zeros. */
    void load(Tape tape, Memory values, Memory work);

    /** Computes and stores the columns of L. Returns false if the multipliers are large enough to be worth measuring. */
    boolean eliminate(Tape tape, ColumnFactors factors, Memory work, Memory dense);

    void measureMultipliers(Tape tape, ColumnFactors factors);

    /** Stores the pivots and the columns of U, and measures the growth. */
    void finish(Tape tape, ColumnFactors factors, Memory values, Memory work);
}
