package dev.ladder.internal.cpu.wide;

import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/**
 * The work space of a group of bands, one to a lane. Positions and steps count packs. Column j holds the entries (j + t,
 * j) and row j the entries (j, j + t), from t = 0 on, and zeros follow each. The diagonal entry lies in the column.
 */
final class BandPlanes {
    /** The entries of a column or row that are updated together. */
    static final int RUN = 4;

    /** Where the extreme sizes of the diagonal entries lie. */
    static final int LEAST = 0;

    static final int TOTAL = 1;

    final Memory memory;
    final int order;
    final int below;
    final int above;
    final int columnStep;
    final int rowStep;
    final int columns = TOTAL + 1;
    final int rows;

    /** The right-hand sides, one after another, and then room for a probe. */
    final int sides;

    BandPlanes(WideBand<?> bands, int sideCount, int lanes, Scratch scratch) {
        this.memory = scratch.scalars(0, bands.type(), lanes * length(bands, sideCount));
        this.order = bands.order();
        this.below = Math.min(bands.below(), order - 1);
        this.above = Math.min(bands.above(), order - 1);
        this.columnStep = below + RUN;
        this.rowStep = above + RUN;
        this.rows = columns + order * columnStep;
        this.sides = rows + order * rowStep;
    }

    static long length(WideBand<?> bands, int sideCount) {
        long order = bands.order();
        return TOTAL
                + 1
                + order * (Math.min(bands.below(), order) + Math.min(bands.above(), order) + 2 * RUN + sideCount + 1);
    }
}
