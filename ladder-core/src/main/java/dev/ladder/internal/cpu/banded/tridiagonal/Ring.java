package dev.ladder.internal.cpu.banded.tridiagonal;

import dev.ladder.internal.cpu.transfer.LaneGroup;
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

    /** The first rows of the memory hold the bound and the gain of all systems that a lane has met. */
    static final int BOUND_ROW = 0;

    static final int GAIN_ROW = 1;

    private static final int PACKS = 3;

    /** Rows of the identity on either side. They also keep the planes' rows in different sets of the cache. */
    private static final int MARGIN = 9;

    /** The distance between planes is a constant, so that one register addresses them all. */
    static final int PLANE_ROWS = Pipeline.MOST_ORDER + 2 * MARGIN;

    final Memory memory;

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

    /** Starts with identity matrices and zero sides. The group is one pack wide, and the order a multiple of that. */
    Ring(Memory memory, int order, LaneGroup group) {
        this.memory = memory;
        this.plane = PLANE_ROWS * group.width;
        this.end = order * group.width;
        this.loading = MARGIN * group.width;
        this.forward = loading + PLANES * plane;
        this.backward = forward + PLANES * plane;
        for (int k = 0; k < PACKS * PLANES; k++) {
            group.fill(memory, k * plane, 0, order + 2 * MARGIN, k % PLANES == DIAGONAL ? 1 : 0);
        }
    }

    /** Returns the number of scalars that such a ring takes. */
    static int length(int lanes) {
        return PACKS * PLANES * PLANE_ROWS * lanes;
    }

    /** The loaded pack goes forward next, the eliminated one backward, and the solved one makes room. */
    void turn() {
        int solved = backward;
        backward = forward;
        forward = loading;
        loading = solved;
        done = 0;
    }
}
