package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.runtime.Variants;

/** The steps of a {@link Slab}'s solve. */
interface SlabKernel {
    Variants<SlabKernel> VARIANTS = Variants.of(SlabTemplate.class);

    /** Scales and permutes the caller's columns into the slab. */
    void load(ColumnSchedule schedule, Slab slab);

    /** Solves with L's columns {@code from} to {@code to - 1}. */
    void lower(ColumnFactors factors, Slab slab, int from, int to);

    /** Solves with those of Ũ. */
    void upper(ColumnFactors factors, Slab slab, int from, int to);

    /** Divides by the pivots, and permutes into the caller's columns. */
    void store(ColumnFactors factors, Slab slab);
}
