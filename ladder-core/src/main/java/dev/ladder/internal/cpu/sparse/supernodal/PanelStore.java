package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;

/**
 * The values of the factors. A panel of width w and height h is a dense matrix of w columns, stored by rows: w rows of
 * the diagonal block, h rows of L, and for LU another h rows that hold the columns of U to the block's right.
 *
 * <p>LU keeps L's unit lower triangle and U's upper one in the block. Cholesky keeps L's, and the rest means nothing.
 *
 * <p>Vector kernels have no tails: they run on past the end of a row, subtracting zeros. Each panel is followed by
 * enough padding that they never reach the next.
 */
final class PanelStore {
    final Panels panels;
    final PanelPlacement placement;
    /** Whether this is a Cholesky factor, whose U is Lᴴ and is not stored. */
    final boolean hermitian;

    final Memory values;
    /** Step k of LU exchanged rows k and {@code exchanges[k]}, within their panel and the columns of U to its right. */
    final int[] exchanges;

    /** By panel, the largest magnitudes in G and in U. The guard needs those of panels that are not computed again. */
    final double[] largestEntries;

    final double[] largestUppers;

    private final int parts;
    private final int[] offsets;

    PanelStore(SupernodalAnalysis analysis, ElementType<?> type, int lanes) {
        panels = analysis.panels;
        placement = analysis.placement;
        hermitian = analysis.hermitian;
        parts = type.parts();
        exchanges = Permutations.identity(panels.order());
        largestEntries = new double[panels.count];
        largestUppers = new double[panels.count];
        offsets = new int[panels.count + 1];
        long size = 0;
        for (int panel = 0; panel < panels.count; panel++) {
            size += analysis.scalars(panel);
            boolean meetsVectors =
                    panels.width(panel) > 1 || panels.updateStarts[panel] < panels.updateStarts[panel + 1];
            size += meetsVectors ? (long) TileKernel.STRIP_VECTORS * lanes : 0;
            offsets[panel + 1] = (int) size;
        }
        values = Scratch.newMemory(type, size + placement.entriesAboveBlocks());
    }

    /** Zeroes a range of reals in plain memory. */
    static void clear(Memory memory, int from, int to) {
        if (memory.floats.length > 0) {
            Arrays.fill(memory.floats, from, to, 0);
        } else {
            Arrays.fill(memory.doubles, from, to, 0);
        }
    }

    /** Zeroes a panel and its padding. */
    void clear(int panel) {
        clear(values, offsets[panel] * parts, offsets[panel + 1] * parts);
    }

    /** Returns where a panel, and so its diagonal block, starts; after the last, the entries above the blocks do. */
    int block(int panel) {
        return offsets[panel];
    }

    /** Returns where a panel's rows of L below the block start. */
    int lower(int panel) {
        return offsets[panel] + panels.width(panel) * panels.width(panel);
    }

    /** Returns where a panel's columns of U start; for Cholesky, their conjugates. */
    int upper(int panel) {
        return lower(panel) + (hermitian ? 0 : panels.width(panel) * panels.height(panel));
    }
}
