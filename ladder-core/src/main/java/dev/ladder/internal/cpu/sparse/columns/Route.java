package dev.ladder.internal.cpu.sparse.columns;

import java.util.Arrays;
import java.util.BitSet;

/**
 * The way of a solve, with G or with its transpose, through the factors. In each diagonal block it pushes numbers up the
 * links of one triangle, pulls them down those of the other, and hands the results on to other blocks. Immutable.
 *
 * @param up the columns of L, or for the transpose the rows of U within the blocks
 * @param down the other of the two; for Cholesky, L again. Column j of the factors depends on k if plain solves have such
 *     a link from k to j.
 * @param across the entries above the blocks
 * @param handed the pivots with links across, and all that those pull from
 */
public record Route(Links up, Links down, Links across, BitSet handed) {
    static Route of(ColumnIndices indices, boolean transposed) {
        int order = indices.order;
        int[] blockStarts = indices.structure.blockStarts();
        int[] inBlock = new int[order];
        for (int j = 0, block = 0; j < order; j++) {
            block += j == blockStarts[block + 1] ? 1 : 0;
            int found = Arrays.binarySearch(
                    indices.upperRows, indices.upperStarts[j], indices.upperStarts[j + 1], blockStarts[block]);
            inBlock[j] = found < 0 ? -found - 1 : found;
        }
        Links lower = Links.of(indices.lowerRows, indices.lowerStarts, ends(indices.lowerStarts), 0, false);
        Links upper = indices.hermitian
                ? lower
                : Links.of(indices.upperRows, inBlock, ends(indices.upperStarts), indices.upperOffset, true);
        Links across = Links.of(indices.upperRows, indices.upperStarts, inBlock, indices.upperOffset, transposed);
        Links down = transposed ? lower : upper;
        BitSet handed = new BitSet(order);
        for (int k = 0; k < order; k++) {
            if (across.starts[k] < across.starts[k + 1]) {
                handed.set(k);
            }
        }
        down.extend(handed, 0, order);
        return new Route(transposed ? upper : lower, down, across, handed);
    }

    private static int[] ends(int[] starts) {
        return Arrays.copyOfRange(starts, 1, starts.length);
    }
}
