package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/**
 * One update C -= A Bᵀ of a target panel by a source panel. A is a run of the source's rows. B is those of its rows that
 * fall among the target's columns, and C is the target's matching rows.
 *
 * <p>B is packed in strips. A strip covers adjacent columns of the target, with zeros for the columns that B lacks, so
 * the product goes straight into C with vector stores, and nothing is scattered afterwards.
 *
 * <p>A complex product is a real one of twice the depth and width, in which each entry b of B is packed as the 2 x 2
 * matrix that multiplies by b (Van Zee, SIAM J. Sci. Comput. 42, 2020).
 */
final class PackedB {
    /** Each strip is a matrix of reals, stored by rows, with one row for each real in a row of A. */
    final Memory strips;

    /** The scalars across a strip. */
    final int stripWidth;
    /** The target's first column in each strip. */
    final int[] stripColumns = new int[Panels.MAX_WIDTH];
    /** The first row of B in each strip, followed by the number of its rows. */
    final int[] stripRows = new int[Panels.MAX_WIDTH + 1];
    /** The target's column for each row of B. */
    final int[] columns = new int[Panels.MAX_WIDTH];
    /** Where in the store each row of C starts. */
    final int[] targetRows;

    int stripCount;
    /** The source's width. */
    int depth;

    PackedB(ElementType<?> type, int lanes, int tallest) {
        stripWidth = TileKernel.STRIP_VECTORS * lanes / type.parts();
        int reals = Math.ceilDiv(Panels.MAX_WIDTH, stripWidth)
                * stripWidth
                * Panels.MAX_WIDTH
                * type.parts()
                * type.parts();
        strips = Scratch.newMemory(type.realType(), reals);
        targetRows = new int[tallest];
    }

    /** Covers the columns {@code rows[from + i] - firstColumn}, for i below {@code count}, with the fewest strips. */
    void cover(int[] rows, int from, int count, int firstColumn) {
        stripCount = 0;
        int covered = 0;
        for (int i = 0; i < count; i++) {
            int column = rows[from + i] - firstColumn;
            columns[i] = column;
            if (column >= covered) {
                stripColumns[stripCount] = column;
                stripRows[stripCount++] = i;
                covered = column + stripWidth;
            }
        }
        stripRows[stripCount] = count;
    }
}
