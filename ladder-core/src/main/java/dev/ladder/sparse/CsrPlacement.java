package dev.ladder.sparse;

import dev.ladder.internal.backend.CsrKernels;
import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.fill.FactorPattern;
import java.util.Arrays;

/** Where the entries of a matrix go in the pattern of its factors. */
final class CsrPlacement {
    final CsrIndices matrix;
    /** For each entry of the factors, its source as {@link CsrKernels} defines it. */
    final int[] sources;

    final int dropped;

    CsrPlacement(CsrIndices matrix, FactorPattern pattern, int[] rowOrder, int[] columnOrder) {
        this.matrix = matrix;
        this.sources = new int[pattern.entries()];
        Arrays.fill(sources, CsrKernels.NO_SOURCE);
        int[] newRows = Permutations.inverse(rowOrder);
        int[] newColumns = Permutations.inverse(columnOrder);
        int homeless = 0;
        for (int row = 0; row < pattern.order; row++) {
            int end = matrix.pointers[row + 1];
            for (int p = matrix.pointers[row]; p < end && matrix.columns[p] <= pattern.lastColumns[row]; p++) {
                int i = newRows[row];
                int j = newColumns[matrix.columns[p]];
                boolean mirrored = j > pattern.lastColumns[i];
                int position = mirrored ? pattern.position(j, i) : pattern.position(i, j);
                if (position == FactorPattern.ABSENT) {
                    homeless++;
                } else {
                    sources[position] = mirrored ? CsrKernels.conjugated(p) : p;
                }
            }
        }
        this.dropped = homeless;
    }
}
