package dev.ladder.internal.symbolic.fill;

import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;

/**
 * The pattern of L and U, rows ascending, where the diagonal blocks have symmetric patterns. Column j of U is then the
 * union of the paths in the elimination tree from its own entries up to j, and L is its mirror image (Liu, SIAM J. Matrix
 * Anal. Appl. 11, 1990).
 */
public final class SymmetricFill {
    private final int[] pointers;
    private final int[] indices;
    private final int[] positions;
    /** 0 for a node without a parent so far, since node 0 has no child. */
    private final int[] parents;
    /** The last column that reached each row. */
    private final int[] reached;

    private final int[] rows;
    private final Pattern lower;
    private final Pattern upper;

    /** Finds it for a plan with symmetric blocks, and a U of at most {@code room} entries. */
    public SymmetricFill(Pattern matrix, LuPlan plan, int room) {
        int order = matrix.order();
        pointers = matrix.pointers();
        indices = matrix.indices();
        positions = Permutations.inverse(plan.rowOrder());
        parents = new int[order];
        reached = new int[order];
        rows = new int[room + 1];
        int[] blockStarts = plan.blockStarts();
        int[] columnOrder = plan.columnOrder();
        int[] starts = new int[order + 1];
        for (int block = 0; block + 1 < blockStarts.length; block++) {
            for (int column = blockStarts[block]; column < blockStarts[block + 1]; column++) {
                starts[column + 1] = climb(column, columnOrder[column], blockStarts[block], starts[column]);
            }
        }
        Pattern mirror = new Pattern(order, starts, rows).transpose();
        lower = blockStarts.length <= 2 ? mirror : withinBlocks(mirror, blockStarts);
        upper = mirror.transpose(starts);
    }

    public Pattern lower() {
        return lower;
    }

    /** Includes the entries above the blocks. */
    public Pattern upper() {
        return upper;
    }

    /** Lists a column of U and returns the list's end. Whether a row is new is as good as random, so no branch asks. */
    private int climb(int column, int given, int blockStart, int from) {
        int size = from;
        for (int p = pointers[given], end = pointers[given + 1]; p < end; p++) {
            int row = positions[indices[p]];
            rows[size] = row;
            size += (row - column) >>> (Integer.SIZE - 1);
            reached[row] = column;
        }
        reached[column] = column;
        for (int next = from; next < size; next++) {
            int row = rows[next];
            if (row >= blockStart) {
                int parent = parents[row];
                parent += column & ((parent - 1) >> (Integer.SIZE - 1));
                parents[row] = parent;
                rows[size] = parent;
                size += Pattern.differ(reached[parent], column);
                reached[parent] = column;
            }
        }
        return size;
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
