package dev.ladder.internal.cpu.sparse.supernodal;

/** Subtracts from one target panel the products of earlier ones. Holds one thread's work space. */
final class PanelUpdater {
    /** So many rows of A stay in the first-level cache while all the strips pass over them. */
    private static final int ROWS_PER_PASS = 32;

    private final PanelStore store;
    private final Panels panels;
    private final PanelEntries entries;
    /** Where in the store the target keeps each of its rows of L. */
    private final int[] offsetOfRow;

    private int target;

    PanelUpdater(PanelStore store, PanelEntries entries) {
        this.store = store;
        this.entries = entries;
        panels = store.panels;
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
    void apply(int update, TileKernel tiles, PackedB packed) {
        int source = panels.updateSources[update];
        int firstRow = panels.updateRows[update];
        int rowCount = panels.rowStarts[source + 1] - firstRow;
        int overlap = panels.overlap(update, target);
        packed.depth = panels.width(source);
        packed.cover(panels.rows, firstRow, overlap, panels.starts[target]);
        int[] targetRows = packed.targetRows;
        for (int row = 0; row < rowCount; row++) {
            targetRows[row] = offsetOfRow[panels.rows[firstRow + row]];
        }
        int skipped = (firstRow - panels.rowStarts[source]) * packed.depth;
        int lower = store.lower(source) + skipped;
        int upper = store.upper(source) + skipped;
        entries.packStrips(store, packed, upper);
        subtract(tiles, packed, lower, 0, rowCount);
        if (!store.hermitian && overlap < rowCount) {
            int shift = store.upper(target) - store.lower(target);
            for (int row = overlap; row < rowCount; row++) {
                targetRows[row] += shift;
            }
            entries.packStrips(store, packed, lower);
            subtract(tiles, packed, upper, overlap, rowCount);
        }
    }

    private void subtract(TileKernel tiles, PackedB packed, int source, int from, int to) {
        for (int pass = from; pass < to; pass += ROWS_PER_PASS) {
            int end = Math.min(to, pass + ROWS_PER_PASS);
            for (int strip = 0; strip < packed.stripCount; strip++) {
                int first = store.hermitian ? Math.max(pass, packed.stripRows[strip]) : pass;
                tiles.subtractStrip(store.values, packed, source, strip, first, end);
            }
        }
    }
}
