package dev.ladder.contract.csrrf;

import dev.ladder.data.ElementType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Random, well-conditioned factors, and the matrix that is their permuted product. */
final class KnownFactors {
    final int[] rowOrder;
    final int[] columnOrder;
    final Rows factors;
    final Rows matrix;
    private final int order;
    private final int parts;
    private final double[][][] product;

    KnownFactors(Random random, ElementType<?> type, boolean[][] stored, boolean cholesky) {
        this.order = stored.length;
        this.parts = type.parts();
        this.rowOrder = shuffled(random, order);
        this.columnOrder = cholesky ? rowOrder : shuffled(random, order);
        double[][][] t = new double[order][order][];
        for (int i = 0; i < order; i++) {
            for (int j = 0; j < order; j++) {
                if (stored[i][j]) {
                    t[i][j] = random.doubles(parts, -1, 1)
                            .map(part -> part / Math.sqrt(4.0 * order))
                            .toArray();
                }
            }
            t[i][i][0] += 2;
            if (cholesky && parts == 2) {
                t[i][i][1] = 0;
            }
        }
        this.factors = Rows.of(order, (i, j) -> cholesky && j > i ? null : t[i][j]);
        this.product = new double[order][order][];
        for (int i = 0; i < order; i++) {
            for (int k = 0; k <= i; k++) {
                for (int j = k; j < order && stored[i][k]; j++) {
                    if (stored[k][j]) {
                        double[] l = k == i && !cholesky ? new double[] {1, 0} : t[i][k];
                        double[] u = cholesky ? conjugate(t[j][k]) : t[k][j];
                        addProduct(entry(rowOrder[i], columnOrder[j]), 0, l, u);
                    }
                }
            }
        }
        double[] unread = random.doubles(parts).map(part -> Double.NaN).toArray();
        this.matrix = Rows.of(order, (i, j) -> cholesky && j > i && product[i][j] != null ? unread : product[i][j]);
    }

    /** Returns A x, for packed columns. */
    double[] times(double[] x) {
        double[] b = new double[x.length];
        for (int column = 0; column < x.length; column += order * parts) {
            for (int j = 0; j < order; j++) {
                double[] xj = {x[column + j * parts], x[column + j * parts + parts - 1]};
                for (int i = 0; i < order; i++) {
                    if (product[i][j] != null) {
                        addProduct(b, column + i * parts, product[i][j], xj);
                    }
                }
            }
        }
        return b;
    }

    static int[] shuffled(Random random, int length) {
        List<Integer> indices =
                new ArrayList<>(IntStream.range(0, length).boxed().toList());
        Collections.shuffle(indices, random);
        return indices.stream().mapToInt(Integer::intValue).toArray();
    }

    /** Returns a random pattern with all its fill. */
    static boolean[][] filledPattern(Random random, int order, double density, boolean symmetric) {
        boolean[][] stored = new boolean[order][order];
        for (int i = 0; i < order; i++) {
            for (int j = 0; j < order; j++) {
                stored[i][j] = symmetric && j < i ? stored[j][i] : i == j || random.nextDouble() < density;
            }
        }
        for (int i = 0; i < order; i++) {
            for (int k = 0; k < i; k++) {
                for (int j = k + 1; j < order && stored[i][k]; j++) {
                    stored[i][j] |= stored[k][j];
                }
            }
        }
        return stored;
    }

    private double[] entry(int row, int column) {
        if (product[row][column] == null) {
            product[row][column] = new double[parts];
        }
        return product[row][column];
    }

    private double[] conjugate(double[] a) {
        return parts == 1 ? a : new double[] {a[0], -a[1]};
    }

    private void addProduct(double[] sum, int at, double[] a, double[] b) {
        sum[at] += a[0] * b[0];
        if (parts == 2) {
            sum[at] -= a[1] * b[1];
            sum[at + 1] += a[0] * b[1] + a[1] * b[0];
        }
    }
}
