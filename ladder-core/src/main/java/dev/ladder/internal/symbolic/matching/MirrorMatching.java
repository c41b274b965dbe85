package dev.ladder.internal.symbolic.matching;

import dev.ladder.internal.symbolic.Pattern;

/**
 * Matches a pattern without values so that it becomes nearly symmetric, as it is if its rows were merely shuffled. Row i
 * of a symmetric pattern looks like column i: it has as many entries, so have its neighbours, and so on. Each round of
 * colour refinement hashes one more ring of neighbours, and an entry weighs more for each round in which its row and
 * column agree. Uçar (LNCS 4967, 2008) likewise matches by the lengths of the lines.
 */
public final class MirrorMatching {
    private static final int ROUNDS = 4;

    private MirrorMatching() {}

    /**
     * Returns the row matched to each column.
     *
     * @throws StructurallySingularException if the pattern has no perfect matching
     */
    public static int[] rowOfColumn(Pattern pattern) {
        int[] pointers = pattern.pointers();
        int[] rows = pattern.indices();
        int[] rowColours = new int[pattern.order()];
        int[] columnColours = new int[pattern.order()];
        byte[] agreements = new byte[pattern.entries()];
        for (int round = 0; round < ROUNDS; round++) {
            int[] nextRows = new int[pattern.order()];
            int[] nextColumns = new int[pattern.order()];
            for (int column = 0; column < pattern.order(); column++) {
                for (int p = pointers[column]; p < pointers[column + 1]; p++) {
                    nextRows[rows[p]] += hash(columnColours[column]);
                    nextColumns[column] += hash(rowColours[rows[p]]);
                }
            }
            rowColours = nextRows;
            columnColours = nextColumns;
            for (int column = 0; column < pattern.order(); column++) {
                for (int p = pointers[column]; p < pointers[column + 1]; p++) {
                    agreements[p] += (byte) (rowColours[rows[p]] == columnColours[column] ? 1 : 0);
                }
            }
        }
        Magnitudes weights = new Magnitudes(pattern);
        for (int p = 0; p < agreements.length; p++) {
            weights.set(p, 1 << agreements[p]);
        }
        return WeightedMatching.of(weights).rowOfColumn();
    }

    private static int hash(int colour) {
        long bits = (colour + 0x9E3779B9L) * 0xBF58476D1CE4E5B9L;
        return (int) (((bits ^ (bits >>> 29)) * 0x94D049BB133111EBL) >>> Integer.SIZE);
    }
}
