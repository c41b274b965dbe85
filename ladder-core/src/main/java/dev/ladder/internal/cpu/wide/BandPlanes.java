package dev.ladder.internal.cpu.wide;

import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.cpu.block.check.Probes;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/**
 * The work space of a group of bands, one to a lane. Positions and steps count packs. Column j holds the entries (j + t,
 * j) and row j the entries (j, j + t), from t = 0 on, and zeros follow each. The diagonal entry lies in the column.
 * Between the columns, the rows and each right-hand side there is room for a run that reaches beyond the matrix.
 */
final class BandPlanes {
    /** The entries of a column or row that are updated together. */
    static final int RUN = 4;

    final Memory memory;
    final int order;
    final int below;
    final int above;
    final int zeros;
    final int columnStep;
    final int rowStep;
    final int columns = TrustKernel.SUMMARY;
    final int rows;

    final int sideStep;
    private final int sides;

    BandPlanes(WideBand<?> bands, int sideCount, int lanes, int zeros, Scratch scratch) {
        this.memory = scratch.scalars(0, bands.type(), lanes * length(bands, sideCount, zeros));
        this.zeros = zeros;
        this.order = bands.order();
        this.below = Math.min(bands.below(), order - 1);
        this.above = Math.min(bands.above(), order - 1);
        this.columnStep = below + 1 + zeros;
        this.rowStep = above + 1 + zeros;
        this.rows = columns + order * columnStep + (RUN - 1) * Math.max(columnStep, rowStep);
        this.sides = rows + order * rowStep + RUN - 1;
        this.sideStep = order + RUN - 1;
    }

    /** Returns where a right-hand side starts. The probes follow them. */
    int side(int j) {
        return sides + j * sideStep;
    }

    static long length(WideBand<?> bands, int sideCount, int zeros) {
        long order = bands.order();
        long lines = Math.min(bands.below(), order) + Math.min(bands.above(), order) + 2L * (1 + zeros);
        return TrustKernel.SUMMARY + (order + RUN) * (lines + sideCount + Probes.count(bands.type()));
    }
}
