package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.backend.FactorStructure;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The indices that {@link ColumnFactors} walk, for every scalar type and every member of a batch. Immutable.
 *
 * <p>The values of L come first in their array, then those of U, each in the order of its pattern.
 */
final class ColumnSchedule {
    final FactorStructure structure;
    final boolean hermitian;
    final int order;
    final int[] lowerStarts;
    final int[] lowerRows;
    final int[] lowerColumns;
    final int[] upperStarts;
    final int[] upperRows;
    final int[] upperColumns;

    /** Where U's values start. */
    final int upperOffset;

    /** The first entry of each column of U that lies in the diagonal block. */
    final int[] firstSources;

    /** The row of G of each slot of the matrix. */
    final int[] targets;

    /** By row of G. */
    final double[] scales;

    /** How many columns, from each on, form a supernode: L(:, k) has the rows k + 1 and those of L(:, k + 1). */
    final byte[] runs;

    /** Ranges of columns that a solve sweeps down and then up. Only the last block of each has entries in L. */
    final int[] sweepStarts;

    ColumnSchedule(FactorStructure structure) {
        this.structure = structure;
        hermitian = structure.entries().isHermitian();
        order = structure.order();
        lowerStarts = structure.lower().pointers();
        lowerRows = structure.lower().indices();
        lowerColumns = columnOfEachEntry(structure.lower());
        upperStarts = structure.upper().pointers();
        upperRows = structure.upper().indices();
        upperColumns = hermitian ? new int[0] : columnOfEachEntry(structure.upper());
        upperOffset = structure.lower().entries();
        firstSources = findFirstSources();
        targets = Permutations.select(
                Permutations.inverse(structure.rowOrder()),
                structure.entries().pattern().indices());
        scales = RowScales.inOrder(structure.rowScales(), structure.rowOrder());
        runs = findRuns();
        sweepStarts = findSweeps();
    }

    /** Returns the number of values off the diagonal. */
    long storedEntries() {
        return (long) upperOffset + upperColumns.length;
    }

    private static int[] columnOfEachEntry(Pattern pattern) {
        int[] columns = new int[pattern.entries() + 1];
        // Marking the starts and summing them has no branch that depends on a column's length.
        for (int column = 1; column < pattern.order(); column++) {
            columns[pattern.pointers()[column]]++;
        }
        Pattern.accumulate(columns);
        return Arrays.copyOf(columns, pattern.entries());
    }

    private int[] findFirstSources() {
        int[] blockStarts = structure.blockStarts();
        if (blockStarts.length <= 2) {
            return upperStarts;
        }
        int[] firsts = new int[order];
        for (int block = 0; block + 1 < blockStarts.length; block++) {
            for (int column = blockStarts[block]; column < blockStarts[block + 1]; column++) {
                int p = upperStarts[column];
                while (p < upperStarts[column + 1] && upperRows[p] < blockStarts[block]) {
                    p++;
                }
                firsts[column] = p;
            }
        }
        return firsts;
    }

    private byte[] findRuns() {
        byte[] lengths = new byte[order];
        Arrays.fill(lengths, (byte) 1);
        for (int k = order - 2; k >= 0; k--) {
            int first = lowerStarts[k];
            int next = lowerStarts[k + 1];
            if (first < next
                    && lowerRows[first] == k + 1
                    && Arrays.equals(lowerRows, first + 1, next, lowerRows, next, lowerStarts[k + 2])) {
                lengths[k] = (byte) Math.min(lengths[k + 1] + 1, Byte.MAX_VALUE);
            }
        }
        return lengths;
    }

    private int[] findSweeps() {
        int[] blockStarts = structure.blockStarts();
        return IntStream.range(0, blockStarts.length)
                .filter(block -> block == 0
                        || block == blockStarts.length - 1
                        || lowerStarts[blockStarts[block - 1]] < lowerStarts[blockStarts[block]])
                .map(block -> blockStarts[block])
                .toArray();
    }
}
