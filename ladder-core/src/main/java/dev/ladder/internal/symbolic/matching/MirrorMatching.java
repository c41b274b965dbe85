package dev.ladder.internal.symbolic.matching;

import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;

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
        int[] rows = pattern.indices();
        int[] columns = pattern.entryColumns();
        int[] rowColours = new int[pattern.order()];
        int[] columnColours = new int[pattern.order()];
        double[] sizes = new double[columns.length];
        Arrays.fill(sizes, 1);
        for (int round = 0; round < ROUNDS; round++) {
            int[] nextRows = refine(rows, columns, columnColours);
            columnColours = refine(columns, rows, rowColours);
            rowColours = nextRows;
            for (int p = 0; p < sizes.length; p++) {
                sizes[p] *= 2 - Pattern.differ(rowColours[rows[p]], columnColours[columns[p]]);
            }
        }
        Magnitudes magnitudes = new Magnitudes(pattern, columns);
        magnitudes.set(0, sizes.length, sizes);
        return WeightedMatching.of(new Equilibration(magnitudes)).rowOfColumn();
    }

    private static int[] refine(int[] lines, int[] crossing, int[] crossingColours) {
        int[] colours = new int[crossingColours.length];
        for (int p = 0; p < crossing.length && p < lines.length; p++) {
            colours[lines[p]] += hash(crossingColours[crossing[p]]);
        }
        return colours;
    }

    private static int hash(int colour) {
        long bits = (colour + 0x9E3779B9L) * 0xBF58476D1CE4E5B9L;
        return (int) (((bits ^ (bits >>> 29)) * 0x94D049BB133111EBL) >>> Integer.SIZE);
    }
}
