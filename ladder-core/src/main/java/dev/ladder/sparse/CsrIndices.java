package dev.ladder.sparse;

import java.util.Arrays;

/** A checked host copy of the index buffers of a {@link CsrMatrix}. */
final class CsrIndices {
    final int[] pointers;
    final int[] columns;

    private CsrIndices(int[] pointers, int[] columns) {
        this.pointers = pointers;
        this.columns = columns;
    }

    static CsrIndices checked(String name, int[] pointers, int[] columns) {
        int order = pointers.length - 1;
        if (pointers[0] != 0 || pointers[order] != columns.length) {
            throw new IllegalArgumentException(name + "'s row pointers run from " + pointers[0] + " to "
                    + pointers[order] + ", but must run from 0 to its " + columns.length + " entries");
        }
        for (int i = 0; i < order; i++) {
            if (pointers[i + 1] < pointers[i]) {
                throw new IllegalArgumentException(name + "'s row pointers fall from " + pointers[i] + " to "
                        + pointers[i + 1] + " after row " + i);
            }
        }
        for (int i = 0; i < order; i++) {
            int least = 0;
            for (int p = pointers[i]; p < pointers[i + 1]; p++) {
                if (columns[p] < least || columns[p] >= order) {
                    throw new IllegalArgumentException(name + "'s entry " + p + ", in row " + i + ", has column "
                            + columns[p] + ", but a row's columns must ascend from 0 to at most " + (order - 1));
                }
                least = columns[p] + 1;
            }
        }
        return new CsrIndices(pointers, columns);
    }

    int order() {
        return pointers.length - 1;
    }

    /** Returns the position at which a row's entries left of the diagonal end. */
    int lowerEnd(int row) {
        int found = Arrays.binarySearch(columns, pointers[row], pointers[row + 1], row);
        return found >= 0 ? found : ~found;
    }

    int entriesBelowDiagonal() {
        int entries = 0;
        for (int i = 0; i < order(); i++) {
            entries += lowerEnd(i) - pointers[i];
        }
        return entries;
    }

    boolean matches(CsrIndices other) {
        return Arrays.equals(pointers, other.pointers) && Arrays.equals(columns, other.columns);
    }
}
