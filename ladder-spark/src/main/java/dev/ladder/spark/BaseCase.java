package dev.ladder.spark;

import dev.ladder.Context;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.io.Serializable;
import java.util.stream.IntStream;

/**
 * The matrix that each task factors first, and so finds the same pivots. It travels in the task's closure, because Spark
 * Connect has no broadcast variables, and closures need no registration with Kryo. It is no storage format.
 */
final class BaseCase implements Serializable {
    private static final long serialVersionUID = 2;

    private final int order;
    private final int[] rows;
    private final int[] columns;
    private final double[] values;
    private final boolean singularAllowed;

    /** Factors the matrix once, so that one that is refused fails here and not in a job. */
    BaseCase(SparseMatrix<Float64> matrix, boolean singularAllowed) {
        this.singularAllowed = singularAllowed;
        SparseLu.factor(matrix, options()).close();
        SparsePattern pattern = matrix.pattern();
        order = pattern.rows();
        rows = IntStream.range(0, pattern.entries()).map(pattern::row).toArray();
        columns = IntStream.range(0, pattern.entries()).map(pattern::column).toArray();
        values = matrix.values().toDoubleArray();
    }

    private SparseOptions options() {
        return SparseOptions.defaults().withSingularAllowed(singularAllowed);
    }

    int order() {
        return order;
    }

    int entries() {
        return values.length;
    }

    void copyValues(double[] target, int offset) {
        System.arraycopy(values, 0, target, offset, values.length);
    }

    SparseLu<Float64> factor(Context context) {
        return SparseLu.factor(
                context, SparseMatrix.of(SparsePattern.ofTriplets(order, order, rows, columns), values), options());
    }
}
