package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/**
 * Factors a panel that has had all its updates: the diagonal block by elimination, then the rows below by triangular
 * solves. Holds one thread's work space.
 *
 * <p>LU may exchange rows within the diagonal block, which changes no structure (Schenk and Gärtner, Future Gener.
 * Comput. Syst. 20, 2004). It keeps the previous factorization's choice while that is sound.
 */
final class PanelFactorizer {
    /** A pivot is kept while it is at least this share of the largest entry that could replace it. */
    private static final double PIVOT_THRESHOLD = 0.01;

    private final PivotReport report;
    private final PanelStore store;
    private final Memory values;
    private final PanelEntries entries;
    private final TileKernel tiles;
    private final Memory pivotRow;
    private final Memory triangle;
    private final Memory packs;

    PanelFactorizer(PanelStore store, ElementType<?> type, int lanes, PivotReport report) {
        this.report = report;
        this.store = store;
        values = store.values;
        entries = PanelEntries.VARIANTS.scalar(type, true);
        tiles = TileKernel.VARIANTS.withLanes(lanes, type, true);
        pivotRow = Scratch.newMemory(type, Panels.MAX_WIDTH + lanes);
        triangle = Scratch.newMemory(type, Panels.MAX_WIDTH * Panels.MAX_WIDTH);
        packs = Scratch.newMemory(type, (long) Panels.MAX_WIDTH * TileKernel.SOLVE_VECTORS * lanes);
    }

    void factor(int panel) {
        int width = store.panels.width(panel);
        int height = store.panels.height(panel);
        // The last step clears the last entry of pivotRow, so every panel finds it all zero.
        for (int k = 0; k < width; k++) {
            if (!store.hermitian) {
                choosePivot(panel, k);
            }
            if (!entries.divideColumn(store, panel, k, pivotRow)) {
                report.noteBreakdown(store.panels.starts[panel] + k);
            }
            tiles.subtractOuterProduct(store, panel, k, pivotRow);
        }
        entries.packUpperTriangle(store, panel, triangle);
        report.noteMultiplier(tiles.solveRows(values, store.lower(panel), height, width, triangle, packs));
        if (!store.hermitian) {
            entries.packUnitLowerTriangle(store, panel, triangle);
            report.noteUpper(tiles.solveRows(values, store.upper(panel), height, width, triangle, packs));
        }
    }

    private void choosePivot(int panel, int k) {
        int width = store.panels.width(panel);
        int column = store.panels.starts[panel] + k;
        int row = store.block(panel) + k * width;
        int diagonal = row + k;
        int best = entries.indexOfLargest(values, diagonal, width, width - k);
        double largest = entries.magnitude(values, diagonal + best * width);
        int chosen = store.exchanges[column] - column;
        if (entries.magnitude(values, diagonal + chosen * width) < PIVOT_THRESHOLD * largest) {
            chosen = best;
            store.exchanges[column] = column + best;
            report.noteNewPivot();
        }
        if (chosen != 0) {
            int upper = store.upper(panel) + k;
            entries.exchange(values, row, row + chosen * width, 1, width);
            entries.exchange(values, upper, upper + chosen, width, store.panels.height(panel));
        }
        report.noteMultiplier(largest / entries.magnitude(values, diagonal));
        report.noteUpper(entries.magnitude(values, diagonal + entries.indexOfLargest(values, diagonal, 1, width - k)));
    }
}
