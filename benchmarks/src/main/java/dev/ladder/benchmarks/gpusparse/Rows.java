package dev.ladder.benchmarks.gpusparse;

import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A real square matrix as compressed rows with ascending columns, which is what the peers take. */
final class Rows {
    final int order;
    final int[] pointers;
    final int[] columns;
    final double[] values;

    Rows(SparseMatrix<Float64> matrix) {
        SparsePattern pattern = matrix.pattern();
        double[] given = matrix.values().toDoubleArray();
        this.order = pattern.rows();
        this.pointers = new int[order + 1];
        this.columns = new int[given.length];
        this.values = new double[given.length];
        IntStream.range(0, given.length).forEach(entry -> pointers[pattern.row(entry) + 1]++);
        Arrays.parallelPrefix(pointers, Integer::sum);
        int[] next = pointers.clone();
        long[] byColumn = IntStream.range(0, given.length)
                .mapToLong(entry -> (long) pattern.column(entry) << Integer.SIZE | entry)
                .sorted()
                .toArray();
        for (long key : byColumn) {
            int entry = (int) key;
            columns[next[pattern.row(entry)]] = pattern.column(entry);
            values[next[pattern.row(entry)]++] = given[entry];
        }
    }

    int entries() {
        return columns.length;
    }
}
