package dev.ladder.benchmarks.sparse;

import dev.ladder.benchmarks.harness.Matrices;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import dev.ladder.io.MatrixMarket;
import dev.ladder.sparse.BackwardError;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A public matrix in compressed columns, as the peers take it, with the right-hand side A times ones. */
@SuppressWarnings("ArrayRecordComponent")
record Problem(String name, SparseMatrix<Float64> matrix, int[] pointers, int[] rows, double[] values, double[] b) {
    static final List<String> LOW_FILL = List.of(
            "fpga_dcop_01",
            "add20",
            "add32",
            "circuit_1",
            "kkt_activsg200_1",
            "jac_9241pegase_1",
            "microgrid1000_1",
            "jac_activsg25k_flat");

    /** The reader sorts entries by column. */
    static Problem read(String name) throws IOException {
        SparseMatrix<Float64> matrix = MatrixMarket.readSparse(Matrices.path(name));
        SparsePattern pattern = matrix.pattern();
        double[] values = matrix.values().toDoubleArray();
        int[] pointers = new int[pattern.columns() + 1];
        double[] b = new double[pattern.rows()];
        for (int entry = 0; entry < values.length; entry++) {
            pointers[pattern.column(entry) + 1]++;
            b[pattern.row(entry)] += values[entry];
        }
        Arrays.parallelPrefix(pointers, Integer::sum);
        int[] rows = IntStream.range(0, values.length).map(pattern::row).toArray();
        return new Problem(name, matrix, pointers, rows, values, b);
    }

    int order() {
        return b.length;
    }

    /** Returns the right-hand side, repeated in so many columns. */
    double[] columns(int count) {
        return IntStream.range(0, count * order())
                .mapToDouble(k -> b[k % order()])
                .toArray();
    }

    double backwardError(double[] x, Transpose transpose) {
        return BackwardError.of(matrix, Buffer.wrap(x), Buffer.wrap(b), transpose);
    }

    /** Throws unless the last of these columns solves the system. */
    void check(String solver, double[] columns, double largestBackwardError) {
        check(solver, columns, Transpose.NONE, largestBackwardError);
    }

    void check(String solver, double[] columns, Transpose transpose, double largestBackwardError) {
        double error = backwardError(Arrays.copyOfRange(columns, columns.length - order(), columns.length), transpose);
        if (!(error <= largestBackwardError)) {
            throw new IllegalStateException(solver + " left a backward error of " + error + " on " + name);
        }
    }
}
