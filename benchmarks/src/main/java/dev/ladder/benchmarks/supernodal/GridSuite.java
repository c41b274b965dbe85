package dev.ladder.benchmarks.supernodal;

import dev.ladder.Context;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseFactorization;
import java.util.Arrays;
import java.util.Locale;

/** The five-point Laplacian on a grid of a million unknowns, once each. Set the heap with {@code JAVA_OPTS=-Xmx4g}. */
public final class GridSuite implements Suite {
    private static final int SIDE = 1000;

    @Override
    public void run(Report report) {
        StringBuilder rows = new StringBuilder();
        for (Method method : Method.values()) {
            if (report.wants("grid, " + method)) {
                rows.append(measure(method, laplacian()));
            }
        }
        if (!rows.isEmpty()) {
            report.text(
                    String.format(Locale.ROOT, """
                    ### A %d x %<d grid

                    Double; all threads; a heap of %.1f GiB.

                    | Method | Analyse and factor | Refactor | Fill | Retained memory |
                    |---|---|---|---|---|
                    %s""", SIDE, Runtime.getRuntime().maxMemory() / 0x1p30, rows));
        }
    }

    private static String measure(Method method, SparseMatrix<Float64> matrix) {
        try (Context context = Context.cpu()) {
            long before = Checks.liveBytes();
            long start = System.nanoTime();
            SparseFactorization<Float64> factors = method.factor(context, matrix);
            double first = (System.nanoTime() - start) * 1e-9;
            long retained = Checks.liveBytes() - before;
            double again = Race.wallSeconds(() -> factors.refactor(matrix.values()));
            Checks.requireSolves("Ladder", matrix, factors::solve);
            return String.format(
                    Locale.ROOT,
                    "| %s | %s | %s | %,d | %.0f MB |%n",
                    method,
                    Report.time(first),
                    Report.time(again),
                    factors.factorEntries(),
                    retained / 1e6);
        }
    }

    private static SparseMatrix<Float64> laplacian() {
        int order = SIDE * SIDE;
        int[] pointers = new int[order + 1];
        int[] columns = new int[5 * order];
        double[] values = new double[5 * order];
        int size = 0;
        for (int row = 0; row < order; row++) {
            int left = row % SIDE > 0 ? row - 1 : -1;
            int right = row % SIDE < SIDE - 1 ? row + 1 : -1;
            for (int column : new int[] {row - SIDE, left, row, right, row + SIDE}) {
                if (column >= 0 && column < order) {
                    columns[size] = column;
                    values[size++] = column == row ? 4 : -1;
                }
            }
            pointers[row + 1] = size;
        }
        SparsePattern pattern = SparsePattern.ofCsr(order, order, pointers, Arrays.copyOf(columns, size));
        return SparseMatrix.of(pattern, Arrays.copyOf(values, size));
    }
}
