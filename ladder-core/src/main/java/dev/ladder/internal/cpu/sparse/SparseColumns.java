package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.symbolic.Pattern;

/**
 * A copy of a sparse matrix of any shape, by columns. Each keeps its entries in the caller's order, repeats too.
 *
 * @param values the parts of the entries, interleaved
 */
@SuppressWarnings("ArrayRecordComponent") // Never written, never compared.
public record SparseColumns(int[] starts, int[] rows, double[] values) {
    /** Copies an argument, which must have this type and so many rows. */
    public static SparseColumns of(String name, SparseMatrix<?> matrix, ElementType<?> type, int height) {
        SparsePattern pattern = matrix.pattern();
        Arguments.type(name, matrix.type(), type);
        if (pattern.rows() != height) {
            throw new IllegalArgumentException(name + " has " + pattern.rows() + " rows, but must have " + height);
        }
        int parts = matrix.type().parts();
        double[] given = doubles(matrix.values());
        int[] starts = new int[pattern.columns() + 1];
        for (int entry = 0; entry < pattern.entries(); entry++) {
            starts[pattern.column(entry) + 1]++;
        }
        Pattern.accumulate(starts);
        int[] next = starts.clone();
        int[] rows = new int[pattern.entries()];
        double[] values = new double[given.length];
        for (int entry = 0; entry < rows.length; entry++) {
            int p = next[pattern.column(entry)]++;
            rows[p] = pattern.row(entry);
            System.arraycopy(given, entry * parts, values, p * parts, parts);
        }
        return new SparseColumns(starts, rows, values);
    }

    /** Returns a copy of a buffer's parts. */
    private static double[] doubles(Buffer<?> buffer) {
        if (!buffer.type().isSinglePrecision()) {
            return buffer.toDoubleArray();
        }
        float[] floats = buffer.toFloatArray();
        double[] doubles = new double[floats.length];
        for (int k = 0; k < floats.length; k++) {
            doubles[k] = floats[k];
        }
        return doubles;
    }

    public int count() {
        return starts.length - 1;
    }
}
