package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.data.ElementType;

/** Subtracts from one target panel the products of earlier ones. Holds one thread's work space. */
final class PanelUpdater {
    /** So many rows of A stay in the first-level cache while all the strips pass over them. */
    private static final int ROWS_PER_PASS = 32;

    private final PanelStore store;
    private final Panels panels;
    private final PanelEntries entries;
    private final TileKernel tiles;
    private final PackedB product;
    /** Where in the store the target keeps each of its rows of L. */
    private final int[] offsetOfRow;

    private int target;

    PanelUpdater(PanelStore store, ElementType<?> type, int lanes) {
        this.store = store;
        panels = store.panels;
        entries = PanelEntries.VARIANTS.scalar(type, true);
        tiles = TileKernel.VARIANTS.withLanes(lanes, type, true);
        product = new PackedB(type, lanes, panels.tallest);
        offsetOfRow = new int[panels.order()];
    }

    /** Chooses the panel that the next updates go to. */
    void aimAt(int panel) {
        target = panel;
        int width = panels.width(panel);
        int offset = store.block(panel);
        for (int row = panels.starts[panel]; row < panels.starts[panel + 1]; row++) {
            offsetOfRow[row] = offset;
            offset += width;
        }
        for (int at = panels.rowStarts[panel]; at < panels.rowStarts[panel + 1]; at++) {
            offsetOfRow[panels.rows[at]] = offset;
            offset += width;
        }
    }

    /** With J the target's columns and R the source's rows from J on: A(R, J) -= L(R, :) U(:, J), and its mirror. */
    void apply(int update) {
        int source = panels.updateSources[update];
        int firstRow = panels.updateRows[update];
        int rowCount = panels.rowStarts[source + 1] - firstRow;
        int overlap = panels.overlap(update, target);
        product.depth = panels.width(source);
        product.cover(panels.rows, firstRow, overlap, panels.starts[target]);
        int[] targetRows = product.targetRows;
        for (int row = 0; row < rowCount; row++) {
            targetRows[row] = offsetOfRow[panels.rows[firstRow + row]];
        }
        int skipped = (firstRow - panels.rowStarts[source]) * product.depth;
        int lower = store.lower(source) + skipped;
        int upper = store.upper(source) + skipped;
        entries.packStrips(store, product, upper);
        subtract(lower, 0, rowCount);
        if (!store.hermitian && overlap < rowCount) {
            int shift = store.upper(target) - store.lower(target);
            for (int row = overlap; row < rowCount; row++) {
                targetRows[row] += shift;
            }
            entries.packStrips(store, product, lower);
            subtract(upper, overlap, rowCount);
        }
    }

    private void subtract(int source, int from, int to) {
        for (int pass = from; pass < to; pass += ROWS_PER_PASS) {
            int end = Math.min(to, pass + ROWS_PER_PASS);
            for (int strip = 0; strip < product.stripCount; strip++) {
                int first = store.hermitian ? Math.max(pass, product.stripRows[strip]) : pass;
                tiles.subtractStrip(store.values, product, source, strip, first, end);
            }
        }
    }
}
