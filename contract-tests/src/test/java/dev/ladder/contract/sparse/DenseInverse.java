package dev.ladder.contract.sparse;

import dev.ladder.data.SparsePattern;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;

/** The determinant and the 1-norm condition number, by complex Gauss-Jordan elimination of [A I]. */
final class DenseInverse {
    double logAbsDeterminant;
    double phase;
    final double condition;

    private final int order;
    private final double[][] re;
    private final double[][] im;

    DenseInverse(Triplets<?> matrix) {
        order = matrix.order();
        re = new double[order][2 * order];
        im = new double[order][2 * order];
        SparsePattern pattern = matrix.pattern();
        int parts = matrix.type().parts();
        for (int k = 0; k < matrix.values().length; k++) {
            (k % parts == 0 ? re : im)[pattern.row(k / parts)][pattern.column(k / parts)] += matrix.values()[k];
        }
        IntStream.range(0, order).forEach(i -> re[i][order + i] = 1);
        double norm = norm(0);
        IntStream.range(0, order).forEach(this::eliminate);
        condition = norm * norm(order);
    }

    /** Returns the real or the imaginary part of an entry of the inverse. */
    double entry(int row, int column, int part) {
        return (part == 0 ? re : im)[row][order + column];
    }

    private void eliminate(int k) {
        int best = k;
        for (int i = k; i < order; i++) {
            best = abs(i, k) > abs(best, k) ? i : best;
        }
        Collections.swap(Arrays.asList(re), k, best);
        Collections.swap(Arrays.asList(im), k, best);
        double size = abs(k, k);
        logAbsDeterminant += Math.log(size);
        phase += Math.atan2(im[k][k], re[k][k]) + (best == k ? 0 : Math.PI);
        double[] rowRe = re[k];
        double[] rowIm = im[k];
        re[k] = new double[2 * order];
        im[k] = new double[2 * order];
        add(k, rowRe[k] / size / size, -rowIm[k] / size / size, rowRe, rowIm);
        for (int i = 0; i < order; i++) {
            if (i != k) {
                add(i, -re[i][k], -im[i][k], re[k], im[k]);
            }
        }
    }

    private void add(int row, double factorRe, double factorIm, double[] otherRe, double[] otherIm) {
        for (int j = 0; j < 2 * order; j++) {
            re[row][j] += factorRe * otherRe[j] - factorIm * otherIm[j];
            im[row][j] += factorRe * otherIm[j] + factorIm * otherRe[j];
        }
    }

    private double abs(int row, int column) {
        return Math.hypot(re[row][column], im[row][column]);
    }

    private double norm(int firstColumn) {
        return IntStream.range(firstColumn, firstColumn + order)
                .mapToDouble(j ->
                        IntStream.range(0, order).mapToDouble(i -> abs(i, j)).sum())
                .max()
                .orElseThrow();
    }
}
