package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.memory.Memory;

/**
 * The scratch space of a {@link Pipeline}, and how far its sweeps have come. Three packs of tridiagonal systems take
 * turns at being loaded, eliminated forward and solved backward.
 *
 * <p>A pack has a plane for each diagonal, lowest first, and one for the sides. Rows of the identity come before the
 * first row and after the last, which spares the loops any end cases.
 */
final class Ring {
    static final int PLANES = 4;
    static final int DIAGONAL = 1;
    static final int UPPER = 2;
    static final int SIDE = 3;

    /** A ring of longer systems would leave the cache. */
    static final int MOST_ORDER = 1024;

    private static final int PACKS = 3;

    /** Rows of the identity on either side. They also keep the planes' rows in different sets of the cache. */
    private static final int MARGIN = 9;

    /** The distance between planes is a constant, so that one register addresses them all. */
    static final int PLANE_ROWS = MOST_ORDER + 2 * MARGIN;

    final Memory memory;
    final int lanes;
    final boolean pivoted;

    /** The distance between planes. */
    final int plane;

    /** The position in a plane after the last row of a sweep. */
    final int end;

    /** Where row 0 of each pack's first plane is. */
    int loading;

    int forward;
    int backward;

    /** The number of positions that each sweep has covered. */
    int done;

    /** Whether the forward sweep met a row that may need an exchange. */
    boolean forwardInDoubt;

    /** Whether a system of the backward sweep may have failed. */
    boolean backwardInDoubt;

    /** The order is a multiple of the lanes. */
    Ring(Memory memory, int order, int lanes, boolean pivoted) {
        this.memory = memory;
        this.lanes = lanes;
        this.pivoted = pivoted;
        this.plane = PLANE_ROWS * lanes;
        this.end = order * lanes;
        this.loading = MARGIN * lanes;
        this.forward = loading + PLANES * plane;
        this.backward = forward + PLANES * plane;
    }

    /** Returns the number of scalars that such a ring takes. */
    static int length(int lanes) {
        return PACKS * PLANES * PLANE_ROWS * lanes;
    }

    /** Fills all packs with identity matrices and zero sides. */
    void clear(PlaneKernel planes) {
        int used = end + 2 * MARGIN * lanes;
        for (int k = 0; k < PACKS * PLANES; k++) {
            planes.fill(memory, k * plane, k * plane + used, k % PLANES == DIAGONAL ? 1 : 0);
        }
    }

    /** Moves each pack on to its next stage. */
    void turn() {
        int solved = backward;
        backward = forward;
        forward = loading;
        loading = solved;
        done = 0;
        backwardInDoubt = forwardInDoubt;
        forwardInDoubt = false;
    }
}
