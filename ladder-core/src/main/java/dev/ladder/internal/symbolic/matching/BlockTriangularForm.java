package dev.ladder.internal.symbolic.matching;

import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;

/**
 * The finest block upper triangular form of a matched matrix. Its diagonal blocks are the strongly connected components
 * of the digraph with an edge from column j to the column matched to each of its rows (Tarjan, SIAM J. Comput. 1,
 * 1972; Duff and Reid, ACM TOMS 4, 1978). A component is finished after all those it reaches, which is the order wanted.
 */
public final class BlockTriangularForm {
    private final Pattern pattern;
    private final int[] columnOfRow;
    private final int[] blockOfColumn;
    private int blockCount;

    private BlockTriangularForm(Pattern pattern, int[] rowOfColumn) {
        this.pattern = pattern;
        columnOfRow = Permutations.inverse(rowOfColumn);
        blockOfColumn = new int[pattern.order()];
    }

    /** Finds the blocks, given a perfect matching. They are the same for every such matching. */
    public static BlockTriangularForm of(Pattern pattern, int[] rowOfColumn) {
        BlockTriangularForm form = new BlockTriangularForm(pattern, rowOfColumn);
        form.findComponents();
        return form;
    }

    /** Finds the blocks that an order already has. The rows paired with the columns need not be a matching. */
    public static BlockTriangularForm inOrder(Pattern pattern, int[] rowOfColumn, int[] columnOrder) {
        BlockTriangularForm form = new BlockTriangularForm(pattern, rowOfColumn);
        int[] positions = Permutations.inverse(columnOrder);
        int lowest = 0;
        for (int k = 0; k < columnOrder.length; k++) {
            int column = columnOrder[k];
            for (int p = pattern.pointers()[column], end = pattern.pointers()[column + 1]; p < end; p++) {
                lowest = Math.max(lowest, positions[form.columnOfRow[pattern.indices()[p]]]);
            }
            form.blockOfColumn[column] = form.blockCount;
            form.blockCount += lowest <= k ? 1 : 0;
        }
        return form;
    }

    /** Returns the first position of each block, followed by the matrix's order. */
    public int[] blockStarts() {
        int[] starts = new int[blockCount + 1];
        for (int block : blockOfColumn) {
            starts[block + 1]++;
        }
        Pattern.accumulate(starts);
        return starts;
    }

    /** Brings the columns of each block together, keeping their given order within it. */
    public int[] groupByBlock(int[] columnOrder) {
        return blockCount == 1 ? columnOrder : Permutations.sortedByKey(columnOrder, blockOfColumn, blockCount);
    }

    /** Returns the entries inside the diagonal blocks, with each row numbered as the column matched to it. */
    public Pattern diagonalBlocks() {
        if (blockCount == 1 && Permutations.isIdentity(columnOfRow)) {
            return pattern;
        }
        int[] pointers = pattern.pointers();
        int[] indices = pattern.indices();
        int[] starts = new int[pattern.order() + 1];
        int[] rows = new int[pattern.entries()];
        int size = 0;
        for (int column = 0; column < pattern.order(); column++) {
            int block = blockOfColumn[column];
            for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
                int row = columnOfRow[indices[p]];
                rows[size] = row;
                size += 1 - Pattern.differ(blockOfColumn[row], block);
            }
            starts[column + 1] = size;
        }
        return new Pattern(pattern.order(), starts, rows);
    }

    /**
     * Columns that are visited but in no block yet wait on a stack, and are known by their height in it, from 1. {@code
     * lowest} is the least height that a column is known to reach: 0 before its visit, and infinite once it has a block.
     */
    private void findComponents() {
        int order = pattern.order();
        int[] pointers = pattern.pointers();
        int[] indices = pattern.indices();
        int[] lowest = new int[order];
        int[] waiting = new int[order + 1];
        int[] cursors = new int[order];
        int[] path = new int[order];
        int height = 0;
        for (int root = 0; root < order; root++) {
            if (lowest[root] != 0) {
                continue;
            }
            int depth = 0;
            int column = root;
            int p = pointers[root];
            int low = ++height;
            waiting[height] = root;
            lowest[root] = low;
            while (true) {
                int end = pointers[column + 1];
                while (p < end) {
                    int next = columnOfRow[indices[p++]];
                    int reached = lowest[next];
                    if (reached == 0) {
                        lowest[column] = low;
                        cursors[depth] = p;
                        path[depth++] = column;
                        column = next;
                        p = pointers[next];
                        end = pointers[next + 1];
                        low = ++height;
                        waiting[height] = next;
                        lowest[next] = low;
                    } else {
                        low = Math.min(low, reached);
                    }
                }
                lowest[column] = low;
                if (waiting[low] == column) {
                    closeBlock(waiting, low, height, lowest);
                    height = low - 1;
                }
                if (depth == 0) {
                    break;
                }
                int finished = lowest[column];
                column = path[--depth];
                p = cursors[depth];
                low = Math.min(lowest[column], finished);
            }
        }
    }

    private void closeBlock(int[] waiting, int bottom, int top, int[] lowest) {
        for (int height = bottom; height < top + 1; height++) {
            blockOfColumn[waiting[height]] = blockCount;
            lowest[waiting[height]] = Integer.MAX_VALUE;
        }
        blockCount++;
    }
}
