package dev.ladder.contract.promise;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A complex square matrix by the entries of its rows, with reference arithmetic. Vectors hold adjacent parts. */
final class Square {
    private static final double[] ZERO = {0, 0};

    final int order;
    private final List<TreeMap<Integer, double[]>> rows = new ArrayList<>();

    interface Visitor {
        void visit(int i, int j, double re, double im);
    }

    Square(int order) {
        this.order = order;
        for (int i = 0; i < order; i++) {
            rows.add(new TreeMap<>());
        }
    }

    static Square of(double[]... rows) {
        Square square = new Square(rows.length);
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < rows.length; j++) {
                square.add(i, j, rows[i][j], 0);
            }
        }
        return square;
    }

    /** Returns the matrix with a stencil in every row, cut off at the ends. */
    static Square toeplitz(int order, double... stencil) {
        Square square = new Square(order);
        for (int i = 0; i < order; i++) {
            for (int k = 0; k < stencil.length; k++) {
                int j = i + k - stencil.length / 2;
                if (j >= 0 && j < order) {
                    square.add(i, j, stencil[k], 0);
                }
            }
        }
        return square;
    }

    static double[] real(double... values) {
        return IntStream.range(0, 2 * values.length)
                .mapToDouble(k -> k % 2 == 0 ? values[k / 2] : 0)
                .toArray();
    }

    static double[] ones(int order) {
        return IntStream.range(0, 2 * order).mapToDouble(k -> 1 - k % 2).toArray();
    }

    static double[] scaled(double[] vector, IntUnaryOperator exponents) {
        return IntStream.range(0, vector.length)
                .mapToDouble(k -> Math.scalb(vector[k], exponents.applyAsInt(k / 2)))
                .toArray();
    }

    Square add(int i, int j, double re, double im) {
        if (re != 0 || im != 0) {
            rows.get(i).merge(j, new double[] {re, im}, (a, b) -> new double[] {a[0] + b[0], a[1] + b[1]});
        }
        return this;
    }

    double[] get(int i, int j) {
        return rows.get(i).getOrDefault(j, ZERO);
    }

    void forEach(Visitor visitor) {
        for (int i = 0; i < order; i++) {
            for (Map.Entry<Integer, double[]> entry : rows.get(i).entrySet()) {
                visitor.visit(i, entry.getKey(), entry.getValue()[0], entry.getValue()[1]);
            }
        }
    }

    Square scaled(IntUnaryOperator rowExponents, IntUnaryOperator columnExponents) {
        Square scaled = new Square(order);
        forEach((i, j, re, im) -> {
            int exponent = rowExponents.applyAsInt(i) + columnExponents.applyAsInt(j);
            scaled.add(i, j, Math.scalb(re, exponent), Math.scalb(im, exponent));
        });
        return scaled;
    }

    Square transposed(boolean conjugated) {
        Square transposed = new Square(order);
        forEach((i, j, re, im) -> transposed.add(j, i, re, conjugated ? -im : im));
        return transposed;
    }

    double[] times(double[] x) {
        double[] product = new double[2 * order];
        forEach((i, j, re, im) -> {
            product[2 * i] += re * x[2 * j] - im * x[2 * j + 1];
            product[2 * i + 1] += re * x[2 * j + 1] + im * x[2 * j];
        });
        return product;
    }

    /** Returns the largest |b - A x|(i) / (|A(i, :)|₁ |x|∞ + |b(i)|), or NaN. */
    double backwardError(double[] x, double[] b) {
        double largest = Arrays.stream(x).map(Math::abs).max().orElseThrow();
        double[] product = times(x);
        double[] norms = new double[order];
        forEach((i, _, re, im) -> norms[i] += Math.hypot(re, im));
        return IntStream.range(0, 2 * order)
                .filter(k -> b[k] != product[k])
                .mapToDouble(k -> Math.abs(b[k] - product[k]) / (norms[k / 2] * largest + Math.abs(b[k])))
                .max()
                .orElse(0);
    }

    /** Returns |A|₁ |A⁻¹|₁, by Gauss-Jordan elimination of the real form [re -im; im re]. */
    double condition() {
        int n = 2 * order;
        double[][] work = realForm(2 * n);
        for (int i = 0; i < n; i++) {
            work[i][n + i] = 1;
        }
        double norm = oneNorm(work, 0);
        for (int k = 0; k < n; k++) {
            int column = k;
            Arrays.sort(work, k, n, (a, b) -> Double.compare(Math.abs(b[column]), Math.abs(a[column])));
            double pivot = work[k][k];
            Arrays.setAll(work[k], j -> work[column][j] / pivot);
            for (double[] row : work) {
                double multiplier = row == work[k] ? 0 : row[k];
                for (int j = k; multiplier != 0 && j < 2 * n; j++) {
                    row[j] -= multiplier * work[k][j];
                }
            }
        }
        return norm * oneNorm(work, n);
    }

    private double oneNorm(double[][] realForm, int firstColumn) {
        double norm = 0;
        for (int j = firstColumn; j < firstColumn + 2 * order; j += 2) {
            double sum = 0;
            for (int i = 0; i < 2 * order; i += 2) {
                sum += Math.hypot(realForm[i][j], realForm[i + 1][j]);
            }
            norm = Math.max(norm, sum);
        }
        return norm;
    }

    private double[][] realForm(int width) {
        double[][] form = new double[2 * order][width];
        forEach((i, j, re, im) -> {
            form[2 * i][2 * j] = re;
            form[2 * i][2 * j + 1] = -im;
            form[2 * i + 1][2 * j] = im;
            form[2 * i + 1][2 * j + 1] = re;
        });
        return form;
    }

    /** Returns the exact rank of a matrix of integers less one column, or whole for -1 (Bareiss, Math. Comp. 22, 1968). */
    int rankWithout(int column) {
        int n = 2 * order;
        BigInteger[][] work = Arrays.stream(realForm(n))
                .map(row -> IntStream.range(0, n)
                        .mapToObj(j -> BigInteger.valueOf(j / 2 == column ? 0 : (long) row[j]))
                        .toArray(BigInteger[]::new))
                .toArray(BigInteger[][]::new);
        BigInteger last = BigInteger.ONE;
        int rank = 0;
        for (int k = 0; k < n && rank < n; k++) {
            int at = k;
            Arrays.sort(work, rank, n, (a, b) -> Boolean.compare(a[at].signum() == 0, b[at].signum() == 0));
            BigInteger[] pivotRow = work[rank];
            if (pivotRow[k].signum() != 0) {
                for (int i = ++rank; i < n; i++) {
                    for (int j = k + 1; j < n; j++) {
                        work[i][j] = work[i][j]
                                .multiply(pivotRow[k])
                                .subtract(work[i][k].multiply(pivotRow[j]))
                                .divide(last);
                    }
                }
                last = pivotRow[k];
            }
        }
        return rank / 2;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        if (order <= 12) {
            forEach((i, j, re, im) -> text.append(" (" + i + ", " + j + ") = " + re + (im == 0 ? "" : ":" + im)));
        }
        return "order " + order + text;
    }
}
