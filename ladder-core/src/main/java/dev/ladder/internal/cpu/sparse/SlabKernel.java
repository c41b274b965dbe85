package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.specialiser.Specialised;

/** The steps of a {@link Slab}'s solve. */
interface SlabKernel {
    Specialised<SlabKernel> VARIANTS = new Specialised<>(SlabKernel.class, SlabTemplate.class);

    /** Scales and permutes the caller's columns into the slab. */
    void load(ColumnSchedule schedule, Slab slab);

    /** Solves with L and then with Ũ, for the columns {@code from} to {@code to - 1}. */
    void sweep(ColumnFactors factors, Slab slab, int from, int to);

    /** Divides by the pivots, and permutes into the caller's columns. */
    void store(ColumnFactors factors, Slab slab);
}
