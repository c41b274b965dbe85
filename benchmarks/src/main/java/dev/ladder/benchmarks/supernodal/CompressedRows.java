package dev.ladder.benchmarks.supernodal;

import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A matrix with no repeated entries, in the sorted CSR form that the peers ask for. */
@SuppressWarnings("ArrayRecordComponent")
record CompressedRows(int order, int[] pointers, int[] columns, double[] values) {
    static CompressedRows of(SparseMatrix<Float64> matrix) {
        return select(matrix, _ -> true);
    }

    static CompressedRows lowerTriangle(SparseMatrix<Float64> matrix) {
        return select(
                matrix, entry -> matrix.pattern().row(entry) >= matrix.pattern().column(entry));
    }

    static CompressedRows upperTriangle(SparseMatrix<Float64> matrix) {
        return select(
                matrix, entry -> matrix.pattern().row(entry) <= matrix.pattern().column(entry));
    }

    private static CompressedRows select(SparseMatrix<Float64> matrix, IntPredicate wanted) {
        SparsePattern pattern = matrix.pattern();
        int[] entries = IntStream.range(0, pattern.entries())
                .filter(wanted)
                .boxed()
                .sorted(Comparator.comparingInt(pattern::row).thenComparingInt(pattern::column))
                .mapToInt(Integer::intValue)
                .toArray();
        int[] pointers = new int[pattern.rows() + 1];
        Arrays.stream(entries).forEach(entry -> pointers[pattern.row(entry) + 1]++);
        Arrays.parallelPrefix(pointers, Integer::sum);
        double[] values = matrix.values().toDoubleArray();
        return new CompressedRows(
                pattern.rows(),
                pointers,
                Arrays.stream(entries).map(pattern::column).toArray(),
                Arrays.stream(entries).mapToDouble(entry -> values[entry]).toArray());
    }
}
