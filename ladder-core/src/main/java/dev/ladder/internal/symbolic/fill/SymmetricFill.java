package dev.ladder.internal.symbolic.fill;

import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;

/**
 * The pattern of L and U, rows ascending, where the diagonal blocks have symmetric patterns. Column j of U is then the
 * union of the paths in the elimination tree from its own entries up to j, and L is its mirror image (Liu, SIAM J. Matrix
 * Anal. Appl. 11, 1990).
 *
 * @param upper with the entries above the blocks
 */
public record SymmetricFill(Pattern lower, Pattern upper) {
    /** Finds it for a plan with symmetric blocks, and a U of at most {@code room} entries. */
    public static SymmetricFill of(Pattern matrix, LuPlan plan, int room) {
        Pattern upper = climb(matrix, plan, room);
        Pattern mirror = upper.transpose();
        int[] blockStarts = plan.blockStarts();
        return new SymmetricFill(
                blockStarts.length <= 2 ? mirror : withinBlocks(mirror, blockStarts),
                mirror.transpose(upper.pointers()));
    }

    private static Pattern climb(Pattern matrix, LuPlan plan, int room) {
        int order = matrix.order();
        int[] pointers = matrix.pointers();
        int[] indices = matrix.indices();
        int[] blockStarts = plan.blockStarts();
        int[] positions = Permutations.inverse(plan.rowOrder());
        int[] parents = new int[order];
        Arrays.fill(parents, order);
        // The last column that reached each row, or the row itself. Rows still to come count as reached.
        int[] reached = Permutations.identity(order);
        int[] starts = new int[order + 1];
        int[] rows = new int[room];
        int size = 0;
        for (int column = 0, block = 0; column < order; column++) {
            block += column == blockStarts[block + 1] ? 1 : 0;
            int given = plan.columnOrder()[column];
            for (int p = pointers[given], end = pointers[given + 1]; p < end; p++) {
                int row = positions[indices[p]];
                if (row < blockStarts[block]) {
                    rows[size++] = row;
                    continue;
                }
                while (reached[row] < column) {
                    reached[row] = column;
                    rows[size++] = row;
                    int parent = Math.min(parents[row], column);
                    parents[row] = parent;
                    row = parent;
                }
            }
            starts[column + 1] = size;
        }
        return new Pattern(order, starts, rows);
    }

    private static Pattern withinBlocks(Pattern mirror, int[] blockStarts) {
        int[] starts = new int[mirror.order() + 1];
        int[] rows = new int[mirror.entries()];
        int size = 0;
        for (int column = 0, block = 0; column < mirror.order(); column++) {
            block += column == blockStarts[block + 1] ? 1 : 0;
            int end = mirror.pointers()[column + 1];
            for (int p = mirror.pointers()[column]; p < end && mirror.indices()[p] < blockStarts[block + 1]; p++) {
                rows[size++] = mirror.indices()[p];
            }
            starts[column + 1] = size;
        }
        return new Pattern(mirror.order(), starts, Arrays.copyOf(rows, size));
    }
}
