package dev.ladder.spark;

import dev.ladder.Context;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.io.Serializable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What is broadcast: a matrix and its pivot order. It lives for one job, and is no storage format. */
final class BaseCase implements Serializable {
    private static final long serialVersionUID = 1;

    private final int[] rows;
    private final int[] columns;
    private final double[] values;
    private final int[] rowOrder;
    private final int[] columnOrder;
    private final boolean singularAllowed;
    /** Made once on each executor, and shared by its tasks. */
    private transient @Nullable SparseAnalysis analysis;

    BaseCase(SparseMatrix<Float64> matrix, boolean singularAllowed) {
        this.singularAllowed = singularAllowed;
        SparsePattern pattern = matrix.pattern();
        rows = IntStream.range(0, pattern.entries()).map(pattern::row).toArray();
        columns = IntStream.range(0, pattern.entries()).map(pattern::column).toArray();
        values = matrix.values().toDoubleArray();
        try (SparseLu<Float64> lu = SparseLu.factor(matrix, SparseAnalysis.forLu(matrix, options()))) {
            rowOrder = lu.rowOrder();
            columnOrder = lu.columnOrder();
        }
    }

    private SparseOptions options() {
        return SparseOptions.defaults().withSingularAllowed(singularAllowed);
    }

    int order() {
        return rowOrder.length;
    }

    int entries() {
        return values.length;
    }

    SparseLu<Float64> factor(Context context) {
        SparseMatrix<Float64> matrix =
                SparseMatrix.of(SparsePattern.ofTriplets(order(), order(), rows, columns), values);
        return SparseLu.factor(context, matrix, analysis(matrix));
    }

    private synchronized SparseAnalysis analysis(SparseMatrix<Float64> matrix) {
        if (analysis == null) {
            analysis = SparseAnalysis.forLu(matrix, options().withOrdering(rowOrder, columnOrder));
        }
        return analysis;
    }
}
