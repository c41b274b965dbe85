package dev.ladder.cli.files;

import java.util.Arrays;

/** Right-hand sides or solutions, column after column. A value has one part, or two if complex. */
public record Columns(int rows, int count, int parts, double[] values) {
    public double[] column(int j) {
        return Arrays.copyOfRange(values, j * rows * parts, (j + 1) * rows * parts);
    }

    public Columns asComplex() {
        return parts == 2 ? this : new Columns(rows, count, 2, withImaginaryZeros(values));
    }

    static double[] withImaginaryZeros(double[] reals) {
        double[] pairs = new double[2 * reals.length];
        for (int i = 0; i < reals.length; i++) {
            pairs[2 * i] = reals[i];
        }
        return pairs;
    }
}
