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
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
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

    static final List<String> SMALL =
            List.of("circuit of 20", "circuit of 100", "oscil_dcop_01", "494_bus", "1138_bus");

    private static final String GENERATED = "circuit of ";

    static Problem read(String name) throws IOException {
        return of(
                name,
                name.startsWith(GENERATED)
                        ? circuit(Integer.parseInt(name.substring(GENERATED.length())))
                        : MatrixMarket.readSparse(Matrices.path(name)));
    }

    /** Returns the nodal matrix of a leaky ladder of resistors, where every second node has one more to a node nearby. */
    private static SparseMatrix<Float64> circuit(int order) {
        SplittableRandom random = new SplittableRandom(order);
        double[] dense = new double[order * order];
        for (int node = 0; node < order; node++) {
            dense[node * order + node] += 0.1;
            for (int branch = 0; branch <= node % 2; branch++) {
                int other = (node + (branch == 0 ? 1 : random.nextInt(2, 12))) % order;
                double conductance = random.nextDouble(0.5, 2);
                dense[node * order + node] += conductance;
                dense[other * order + other] += conductance;
                dense[node * order + other] -= conductance;
                dense[other * order + node] -= conductance;
            }
        }
        int[] places =
                IntStream.range(0, dense.length).filter(k -> dense[k] != 0).toArray();
        int[] rows = Arrays.stream(places).map(k -> k % order).toArray();
        int[] columns = Arrays.stream(places).map(k -> k / order).toArray();
        return SparseMatrix.of(
                SparsePattern.ofTriplets(order, order, rows, columns),
                Arrays.stream(places).mapToDouble(k -> dense[k]).toArray());
    }

    /**
     * Returns the problem with each row and each column changed by up to 5%. As in the Newton steps of a power flow, all
     * values change, and the pivots cancel about as much as they did.
     */
    Problem changed(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] factors = random.doubles(2L * order(), 0.95, 1.05).toArray();
        return with(p -> values[p]
                * factors[rows[p]]
                * factors[order() + matrix.pattern().column(p)]);
    }

    /** Returns the problem with noise of up to 0.1% in each value, after which most networks must be probed anew. */
    Problem disturbed(int seed) {
        double[] factors =
                new SplittableRandom(seed).doubles(values.length, 0.999, 1.001).toArray();
        return with(p -> values[p] * factors[p]);
    }

    private Problem with(IntToDoubleFunction value) {
        double[] others = IntStream.range(0, values.length).mapToDouble(value).toArray();
        return new Problem(name, SparseMatrix.of(matrix.pattern(), others), pointers, rows, others, b);
    }

    /** The entries must be sorted by column, as the reader leaves them. */
    private static Problem of(String name, SparseMatrix<Float64> matrix) {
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
