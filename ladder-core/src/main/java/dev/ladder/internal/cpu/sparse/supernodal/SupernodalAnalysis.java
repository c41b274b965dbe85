package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.internal.symbolic.EliminationTree;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.fill.Supernodes;
import java.util.Arrays;

/**
 * All that the supernodal kernels need to know of a pattern and a pivot order. It serves every scalar type. Immutable.
 *
 * <p>LU works on the pattern of G + Gᵀ within each diagonal block. Pivots are reordered only as the elimination tree
 * allows, so each has the value that it would have in the order given.
 */
public final class SupernodalAnalysis {
    final boolean hermitian;
    final int[] rowOrder;
    final int[] columnOrder;
    /** The first panel of each diagonal block, followed by the number of panels. */
    final int[] blockPanels;

    final Panels panels;
    final PanelPlacement placement;

    private final long entries;
    private final double flops;

    private SupernodalAnalysis(Pattern pattern, boolean hermitian, int[] rows, int[] columns, int[] blockStarts) {
        int blockCount = blockStarts.length - 1;
        int[] blockOfColumn = new int[pattern.order()];
        for (int block = 0; block < blockCount; block++) {
            Arrays.fill(blockOfColumn, blockStarts[block], blockStarts[block + 1], block);
        }
        Pattern graph =
                withinBlocks(pattern.permute(rows, columns), blockOfColumn).graph();
        // No tree spans two blocks, and postorders keep the roots in order, so every column stays in its block.
        EliminationTree tree = EliminationTree.of(graph, Permutations.identity(graph.order()));
        Supernodes supernodes = Supernodes.of(graph, tree);
        this.hermitian = hermitian;
        rowOrder = Permutations.select(rows, supernodes.order());
        columnOrder = Permutations.select(columns, supernodes.order());
        panels = new Panels(supernodes);
        blockPanels = new int[blockCount + 1];
        Arrays.setAll(
                blockPanels, block -> block < blockCount ? panels.panelOfColumn[blockStarts[block]] : panels.count);
        Pattern permuted = pattern.permute(rowOrder, columnOrder);
        placement = new PanelPlacement(panels, hermitian, permuted, entriesInOrder(pattern), blockOfColumn, blockCount);
        entries = hermitian ? tree.entries() : 2 * tree.entries() - graph.order() + placement.entriesAboveBlocks();
        flops = hermitian ? tree.flops() : tree.luFlops();
    }

    /** Prepares LU of G(i, j) = A(rowOrder[i], columnOrder[j]), which must be block upper triangular. */
    public static SupernodalAnalysis ofLu(Pattern pattern, int[] rowOrder, int[] columnOrder, int[] blockStarts) {
        return new SupernodalAnalysis(pattern, false, rowOrder, columnOrder, blockStarts);
    }

    /** Prepares Cholesky. The pattern must hold both triangles. */
    public static SupernodalAnalysis ofCholesky(Pattern pattern, int[] order) {
        int[] blockStarts = order.length == 0 ? new int[] {0} : new int[] {0, order.length};
        return new SupernodalAnalysis(pattern, true, order, order, blockStarts);
    }

    /** Returns the entries of the factors, with one diagonal and those above the blocks, but no stored zeros. */
    public long entries() {
        return entries;
    }

    /** Returns the floating-point operations of one real factorization, not counting those on stored zeros. */
    public double flops() {
        return flops;
    }

    /** Returns the scalars that factors will store, but for a few of padding per panel. */
    public long storedScalars() {
        long scalars = placement.entriesAboveBlocks();
        for (int panel = 0; panel < panels.count; panel++) {
            scalars += scalars(panel);
        }
        return scalars;
    }

    long scalars(int panel) {
        return panels.width(panel) * (panels.width(panel) + (hermitian ? 1L : 2L) * panels.height(panel));
    }

    int blockCount() {
        return blockPanels.length - 1;
    }

    private static Pattern withinBlocks(Pattern pattern, int[] blockOfColumn) {
        int[] starts = new int[pattern.order() + 1];
        int[] rows = new int[pattern.entries()];
        int size = 0;
        for (int column = 0; column < pattern.order(); column++) {
            for (int p = pattern.pointers()[column]; p < pattern.pointers()[column + 1]; p++) {
                if (blockOfColumn[pattern.indices()[p]] == blockOfColumn[column]) {
                    rows[size++] = pattern.indices()[p];
                }
            }
            starts[column + 1] = size;
        }
        return new Pattern(pattern.order(), starts, rows);
    }

    private int[] entriesInOrder(Pattern pattern) {
        int[] entries = new int[pattern.entries()];
        int size = 0;
        for (int column : columnOrder) {
            for (int p = pattern.pointers()[column]; p < pattern.pointers()[column + 1]; p++) {
                entries[size++] = p;
            }
        }
        return entries;
    }
}
