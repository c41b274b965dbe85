package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.Layout;
import dev.ladder.internal.cpu.specialiser.Specialised;
import dev.ladder.internal.memory.Memory;

/**
 * Solves A X = B with LU factors in columns, for a slab of {@link #VECTORS} vectors of right-hand sides. Each index and
 * entry of the factors then serves all of them. Row k of the slab is the packs from {@code VECTORS * k} on.
 */
interface SlabKernel {
    Specialised<SlabKernel> VARIANTS = new Specialised<>(SlabKernel.class, SlabTemplate.class);

    int VECTORS = 4;

    /** Rows move in tiles that stay in the first-level cache while each column passes. */
    int TILE = 128;

    /** Scales and permutes the columns that start at {@code offset} into the slab. */
    void load(ColumnSchedule schedule, Memory x, long offset, Layout layout, Memory slab);

    /** Solves with L and then with Ũ, for one sweep's columns. */
    void sweep(ColumnFactors factors, Memory slab, int from, int to);

    /** Divides by the pivots and permutes back, through a tile of as many packs to a row as the slab has. */
    void store(ColumnFactors factors, Memory slab, Memory tile, Memory x, long offset, Layout layout);
}
