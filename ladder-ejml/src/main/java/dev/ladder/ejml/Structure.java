package dev.ladder.ejml;

import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixSparseCSC;

/** A copy of an EJML matrix's indices, and the entries of it that a factorization reads. */
final class Structure {
    private final int[] columnPointers;
    private final int[] rows;
    private final int[] entries;
    private final SparsePattern pattern;
    private final double[] values;

    /** Says which positions are read. */
    interface Part {
        boolean contains(int row, int column);
    }

    Structure(DMatrixSparseCSC matrix, Part part) {
        columnPointers = Arrays.copyOf(matrix.col_idx, matrix.numCols + 1);
        rows = Arrays.copyOf(matrix.nz_rows, columnPointers[matrix.numCols]);
        SparsePattern whole = SparsePattern.ofCsc(matrix.numRows, matrix.numCols, columnPointers, rows);
        entries = IntStream.range(0, rows.length)
                .filter(entry -> part.contains(rows[entry], whole.column(entry)))
                .toArray();
        pattern = SparsePattern.ofTriplets(
                matrix.numRows,
                matrix.numCols,
                IntStream.of(entries).map(whole::row).toArray(),
                IntStream.of(entries).map(whole::column).toArray());
        values = new double[entries.length];
    }

    boolean matches(DMatrixSparseCSC matrix) {
        return matrix.numRows == pattern.rows()
                && Arrays.equals(columnPointers, 0, columnPointers.length, matrix.col_idx, 0, matrix.numCols + 1)
                && Arrays.equals(rows, 0, rows.length, matrix.nz_rows, 0, rows.length);
    }

    /** Returns the values of a matching matrix, in memory that the next call reuses. */
    SparseMatrix<Float64> read(DMatrixSparseCSC matrix) {
        Arrays.setAll(values, k -> matrix.nz_values[entries[k]]);
        return SparseMatrix.of(pattern, values);
    }
}
