package dev.ladder.cli.files;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import java.util.Arrays;

/** Gives entries the order that Matrix Market files are read in, so that no result depends on the format. */
final class Triplets {
    private Triplets() {}

    /** Orders by column, then by row, and sums repeats. Each of the listed values has {@code parts} parts. */
    static <T extends Scalar> SparseMatrix<T> canonical(
            SparsePattern listed, double[] values, int parts, ElementType<T> type) {
        long[] positions = new long[listed.entries()];
        Arrays.setAll(positions, k -> position(listed, k));
        Arrays.sort(positions);
        int count = 0;
        for (long position : positions) {
            if (count == 0 || position != positions[count - 1]) {
                positions[count++] = position;
            }
        }
        int[] rows = new int[count];
        int[] columns = new int[count];
        double[] sums = new double[type.parts() * count];
        for (int k = 0; k < listed.entries(); k++) {
            int place = Arrays.binarySearch(positions, 0, count, position(listed, k));
            rows[place] = listed.row(k);
            columns[place] = listed.column(k);
            for (int part = 0; part < parts; part++) {
                sums[type.parts() * place + part] += values[parts * k + part];
            }
        }
        return SparseMatrix.of(
                SparsePattern.ofTriplets(listed.rows(), listed.columns(), rows, columns), Buffer.wrap(type, sums));
    }

    private static long position(SparsePattern pattern, int k) {
        return ((long) pattern.column(k) << Integer.SIZE) | pattern.row(k);
    }
}
