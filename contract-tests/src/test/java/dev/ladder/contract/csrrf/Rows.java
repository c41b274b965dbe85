package dev.ladder.contract.csrrf;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Compressed rows on the host, with complex values as adjacent parts. */
final class Rows {
    final int[] pointers;
    final int[] columns;
    final double[] values;

    /** Gives the parts of an entry, or null where none is stored. */
    interface Entries {
        double[] at(int row, int column);
    }

    Rows(int[] pointers, int[] columns, double... values) {
        this.pointers = pointers;
        this.columns = columns;
        this.values = values;
    }

    static Rows of(int order, Entries entries) {
        int[] pointers = new int[order + 1];
        IntStream.Builder columns = IntStream.builder();
        DoubleStream.Builder values = DoubleStream.builder();
        for (int i = 0; i < order; i++) {
            pointers[i + 1] = pointers[i];
            for (int j = 0; j < order; j++) {
                double[] entry = entries.at(i, j);
                if (entry != null) {
                    pointers[i + 1]++;
                    columns.add(j);
                    Arrays.stream(entry).forEach(values);
                }
            }
        }
        return new Rows(pointers, columns.build().toArray(), values.build().toArray());
    }

    /** Stores the nonzeros of a real matrix. */
    static Rows of(double[]... dense) {
        return of(dense.length, (i, j) -> dense[i][j] == 0 ? null : new double[] {dense[i][j]});
    }

    static Rows full(int order) {
        return of(order, (i, j) -> new double[1]).poisoned();
    }

    int order() {
        return pointers.length - 1;
    }

    /** Returns the same pattern, with NaN for every value. */
    Rows poisoned() {
        double[] unknown = new double[values.length];
        Arrays.fill(unknown, Double.NaN);
        return new Rows(pointers, columns, unknown);
    }

    /** Returns arrays of the same lengths that hold nothing usable. */
    Rows blank() {
        Rows blank = new Rows(pointers.clone(), columns.clone(), poisoned().values);
        Arrays.fill(blank.pointers, -7);
        Arrays.fill(blank.columns, -7);
        return blank;
    }
}
