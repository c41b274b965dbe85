package dev.ladder.internal.symbolic;

import java.util.Arrays;

/**
 * The exact cost of LU with diagonal pivots. Column j of L + U is what column j of A reaches in the graph of L (Gilbert
 * and Peierls, SIAM J. Sci. Stat. Comput. 9, 1988). Once L(j, k) and U(k, j) are both nonzero, the rows of column k
 * beyond j are reached through j, and are pruned (Eisenstat and Liu, SIAM J. Matrix Anal. Appl. 13, 1992).
 *
 * @param entries the entries of L + U
 */
record UnsymmetricFill(long entries, double flops) {
    /** Counts for a pattern permuted symmetrically. Gives up, with infinite flops, beyond {@code flopLimit}. */
    static UnsymmetricFill of(Pattern pattern, int[] order, double flopLimit) {
        Pattern permuted = pattern.permute(order, order);
        int size = pattern.order();
        int[][] lowerRows = new int[size][];
        int[] lowerCounts = new int[size];
        boolean[] pruned = new boolean[size];
        int[] reachedBy = new int[size];
        Arrays.fill(reachedBy, -1);
        int[] reach = new int[size];
        long entries = 0;
        double flops = 0;
        for (int j = 0; j < size; j++) {
            int column = j;
            int count = permuted.count(j);
            System.arraycopy(permuted.indices(), permuted.pointers()[j], reach, 0, count);
            for (int k = 0; k < count; k++) {
                reachedBy[reach[k]] = j;
            }
            for (int next = 0; next < count; next++) {
                int k = reach[next];
                if (k >= j) {
                    continue;
                }
                boolean mirrored = false;
                for (int row : lowerRows[k]) {
                    mirrored |= row == j;
                    if (reachedBy[row] != j) {
                        reachedBy[row] = j;
                        reach[count++] = row;
                    }
                }
                flops += 2.0 * lowerCounts[k];
                if (mirrored && !pruned[k]) {
                    pruned[k] = true;
                    lowerRows[k] = Arrays.stream(lowerRows[k])
                            .filter(row -> row <= column)
                            .toArray();
                }
            }
            lowerRows[j] =
                    Arrays.stream(reach, 0, count).filter(row -> row > column).toArray();
            lowerCounts[j] = lowerRows[j].length;
            flops += lowerCounts[j];
            entries += count;
            if (flops > flopLimit) {
                return new UnsymmetricFill(entries, Double.POSITIVE_INFINITY);
            }
        }
        return new UnsymmetricFill(entries, flops);
    }
}
