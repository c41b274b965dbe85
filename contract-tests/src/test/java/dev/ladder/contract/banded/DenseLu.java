package dev.ladder.contract.banded;

import java.util.stream.IntStream;

/** Textbook LU with partial pivoting of a dense real matrix, which it overwrites. */
final class DenseLu {
    private final double[][] lu;
    private final int[] rows;

    DenseLu(double[][] matrix) {
        lu = matrix;
        rows = IntStream.range(0, lu.length).toArray();
        for (int k = 0; k < lu.length; k++) {
            int best = k;
            for (int i = k; i < lu.length; i++) {
                best = Math.abs(lu[rows[i]][k]) > Math.abs(lu[rows[best]][k]) ? i : best;
            }
            int pivotRow = rows[best];
            rows[best] = rows[k];
            rows[k] = pivotRow;
            for (int i = k + 1; i < lu.length; i++) {
                double[] row = lu[rows[i]];
                row[k] /= lu[pivotRow][k];
                for (int j = k + 1; j < lu.length && row[k] != 0; j++) {
                    row[j] -= row[k] * lu[pivotRow][j];
                }
            }
        }
    }

    double[] solve(double[] b) {
        double[] x = new double[b.length];
        for (int i = 0; i < x.length; i++) {
            x[i] = b[rows[i]];
            for (int j = 0; j < i; j++) {
                x[i] -= lu[rows[i]][j] * x[j];
            }
        }
        for (int i = x.length - 1; i >= 0; i--) {
            for (int j = i + 1; j < x.length; j++) {
                x[i] -= lu[rows[i]][j] * x[j];
            }
            x[i] /= lu[rows[i]][i];
        }
        return x;
    }
}
