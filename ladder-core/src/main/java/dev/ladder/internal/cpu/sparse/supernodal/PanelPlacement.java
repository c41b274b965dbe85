package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;

/**
 * Where each entry of the matrix goes. Entries are listed in groups: first one for each panel, then one for each diagonal
 * block of the block triangular form, holding the entries above that block, which are kept but not factored. Immutable.
 */
final class PanelPlacement {
    /** Where each group starts in the lists below, followed by their length. */
    final int[] starts;
    /** The entry's index in the pattern. */
    final int[] sources;
    /** The entry's row in the permuted matrix, which picks its scale; empty for Cholesky. */
    final int[] rows;
    /** The entry's offset from the start of its panel, or else from the end of the last panel. */
    final int[] offsets;

    /** The positions of the entries above the blocks, by their offset. */
    final int[] rowsAbove;

    final int[] columnsAbove;

    /**
     * @param permuted the permuted pattern, whose entry k is entry {@code sourceOf[k]} of the matrix
     * @param blockOfColumn the diagonal block that each permuted row and column lies in
     */
    PanelPlacement(
            Panels panels, boolean hermitian, Pattern permuted, int[] sourceOf, int[] blockOfColumn, int blockCount) {
        int[] entryColumns = new int[permuted.entries()];
        int[] groups = new int[permuted.entries()];
        int[] wanted = new int[permuted.entries()];
        int count = 0;
        starts = new int[panels.count + blockCount + 1];
        for (int column = 0; column < permuted.order(); column++) {
            for (int p = permuted.pointers()[column]; p < permuted.pointers()[column + 1]; p++) {
                int row = permuted.indices()[p];
                if (hermitian && row < column) {
                    continue;
                }
                wanted[count++] = p;
                entryColumns[p] = column;
                groups[p] = blockOfColumn[row] == blockOfColumn[column]
                        ? panels.panelOfColumn[Math.min(row, column)]
                        : panels.count + blockOfColumn[column];
                starts[groups[p] + 1]++;
            }
        }
        Pattern.accumulate(starts);
        int[] sorted = Permutations.sortedByKey(Arrays.copyOf(wanted, count), groups, starts.length - 1);
        sources = Permutations.select(sourceOf, sorted);
        int[] sortedRows = Permutations.select(permuted.indices(), sorted);
        int[] sortedColumns = Permutations.select(entryColumns, sorted);
        offsets = findOffsets(panels, starts, sortedRows, sortedColumns);
        rows = hermitian ? new int[0] : sortedRows;
        rowsAbove = Arrays.copyOfRange(sortedRows, starts[panels.count], count);
        columnsAbove = Arrays.copyOfRange(sortedColumns, starts[panels.count], count);
    }

    int entriesAboveBlocks() {
        return rowsAbove.length;
    }

    private static int[] findOffsets(Panels panels, int[] starts, int[] rows, int[] columns) {
        int[] found = new int[rows.length];
        Arrays.setAll(found, k -> k - starts[panels.count]);
        int[] slotOf = new int[panels.order()];
        for (int panel = 0; panel < panels.count; panel++) {
            int first = panels.starts[panel];
            int width = panels.width(panel);
            int height = panels.height(panel);
            for (int slot = 0; slot < width + height; slot++) {
                slotOf[slot < width ? first + slot : panels.rows[panels.rowStarts[panel] + slot - width]] = slot;
            }
            for (int k = starts[panel]; k < starts[panel + 1]; k++) {
                found[k] = columns[k] < first + width
                        ? slotOf[rows[k]] * width + columns[k] - first
                        : (slotOf[columns[k]] + height) * width + rows[k] - first;
            }
        }
        return found;
    }
}
