package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.fill.Supernodes;
import java.util.Arrays;

/**
 * The structure of a factor: its supernodes, cut into panels narrow enough to stay in cache, and which panels update
 * which. Immutable.
 *
 * <p>A panel's height counts the rows below its diagonal block. For LU these are also the columns of U to the right.
 */
final class Panels {
    static final int MAX_WIDTH = 64;

    /** Wide supernodes are cut at multiples of this, which the common tile widths divide. */
    private static final int WIDTH_STEP = 16;

    final int count;
    /** The first column of each panel, followed by the order. */
    final int[] starts;

    final int[] panelOfColumn;
    /** The rows below panel p, ascending, are {@code rows[rowStarts[p]]} up to {@code rows[rowStarts[p + 1] - 1]}. */
    final int[] rowStarts;

    final int[] rows;
    /** The updates of panel p are numbered from {@code updateStarts[p]}, by ascending source. */
    final int[] updateStarts;

    final int[] updateSources;
    /** Where in {@link #rows} the source's first row among the target's columns stands. */
    final int[] updateRows;

    final int tallest;

    Panels(Supernodes supernodes) {
        int order = supernodes.order().length;
        starts = cut(supernodes);
        count = starts.length - 1;
        panelOfColumn = new int[order];
        rowStarts = new int[count + 1];
        int supernode = 0;
        int mostRows = 0;
        for (int panel = 0; panel < count; panel++) {
            Arrays.fill(panelOfColumn, starts[panel], starts[panel + 1], panel);
            int laterColumns = supernodes.starts()[supernode + 1] - starts[panel + 1];
            rowStarts[panel + 1] =
                    Math.addExact(rowStarts[panel], laterColumns + supernodes.rows()[supernode].length);
            supernode += laterColumns == 0 ? 1 : 0;
            mostRows = Math.max(mostRows, height(panel));
        }
        rows = listRows(supernodes);
        updateStarts = new int[count + 1];
        forEachUpdate((_, target, _) -> updateStarts[target + 1]++);
        Pattern.accumulate(updateStarts);
        updateSources = new int[updateStarts[count]];
        updateRows = new int[updateStarts[count]];
        int[] next = updateStarts.clone();
        forEachUpdate((source, target, firstRow) -> {
            updateSources[next[target]] = source;
            updateRows[next[target]++] = firstRow;
        });
        tallest = mostRows;
    }

    int order() {
        return panelOfColumn.length;
    }

    int width(int panel) {
        return starts[panel + 1] - starts[panel];
    }

    int height(int panel) {
        return rowStarts[panel + 1] - rowStarts[panel];
    }

    /** Returns the first of a panel's <em>steps</em>: one for each update, and one that factors it. */
    int firstStep(int panel) {
        return updateStarts[panel] + panel;
    }

    /** Returns the first panel that this one updates, or -1. */
    int parent(int panel) {
        return height(panel) == 0 ? -1 : panelOfColumn[rows[rowStarts[panel]]];
    }

    /** Returns how many of an update's rows lie among its target's columns. */
    int overlap(int update, int target) {
        int last = rowStarts[updateSources[update] + 1];
        int end = updateRows[update];
        while (end < last && rows[end] < starts[target + 1]) {
            end++;
        }
        return end - updateRows[update];
    }

    private static int[] cut(Supernodes supernodes) {
        int[] cuts = new int[supernodes.order().length + 1];
        int count = 0;
        for (int supernode = 0; supernode < supernodes.count(); supernode++) {
            int end = supernodes.starts()[supernode + 1];
            while (cuts[count] < end) {
                int left = end - cuts[count];
                int evenShare = Math.ceilDiv(left, Math.ceilDiv(left, MAX_WIDTH));
                cuts[count + 1] = cuts[count] + Math.min(left, Math.ceilDiv(evenShare, WIDTH_STEP) * WIDTH_STEP);
                count++;
            }
        }
        return Arrays.copyOf(cuts, count + 1);
    }

    private int[] listRows(Supernodes supernodes) {
        int[] listed = new int[rowStarts[count]];
        for (int supernode = 0; supernode < supernodes.count(); supernode++) {
            int end = supernodes.starts()[supernode + 1];
            int[] below = supernodes.rows()[supernode];
            for (int panel = panelOfColumn[supernodes.starts()[supernode]]; starts[panel] < end; panel++) {
                int at = rowStarts[panel];
                for (int row = starts[panel + 1]; row < end; row++) {
                    listed[at++] = row;
                }
                System.arraycopy(below, 0, listed, at, below.length);
            }
        }
        return listed;
    }

    private interface UpdateVisitor {
        void visit(int source, int target, int firstRow);
    }

    private void forEachUpdate(UpdateVisitor visitor) {
        for (int source = 0; source < count; source++) {
            int target = source;
            for (int at = rowStarts[source]; at < rowStarts[source + 1]; at++) {
                if (panelOfColumn[rows[at]] != target) {
                    target = panelOfColumn[rows[at]];
                    visitor.visit(source, target, at);
                }
            }
        }
    }
}
