package dev.ladder.contract.bands;

import dev.ladder.data.ElementType;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** A dense complex matrix in double precision, with Gauss-Jordan elimination: the independent answer. */
final class Square {
    final int order;
    final double[][] re;
    final double[][] im;

    /** What a random matrix is like. */
    enum Kind {
        DOMINANT,
        /** With a zero on the diagonal, so that it needs exchanges. */
        EXCHANGED,
        /** Hermitian and positive definite, but not dominant. */
        DEFINITE,
        INDEFINITE
    }

    /** The inverse, and the determinant as in the library. */
    record Inverted(Square inverse, double logAbs, double signRe, double signIm) {}

    Square(int order) {
        this.order = order;
        this.re = new double[order][order];
        this.im = new double[order][order];
    }

    /** Returns a well-conditioned matrix whose entries are exact in any type, and zero outside a pattern. */
    static Square random(
            Random random, ElementType<?> type, int order, Kind kind, BiPredicate<Integer, Integer> holds) {
        Square a = new Square(order);
        boolean hermitian = kind == Kind.DEFINITE || kind == Kind.INDEFINITE;
        for (int i = 0; i < order; i++) {
            for (int j = 0; j < order; j++) {
                if (hermitian && j < i) {
                    a.re[i][j] = a.re[j][i];
                    a.im[i][j] = -a.im[j][i];
                } else if (holds.test(i, j)) {
                    a.re[i][j] = (2 * random.nextInt(-8, 8) + 1) / 16.0;
                    a.im[i][j] = type.isComplex() && !(hermitian && i == j) ? random.nextInt(-8, 9) / 8.0 : 0;
                }
            }
        }
        boolean pivots = kind == Kind.EXCHANGED || kind == Kind.INDEFINITE;
        for (int i = 0; i < order; i++) {
            int row = i;
            double weight = IntStream.range(0, order)
                    .mapToDouble(j -> Math.abs(a.re[row][j]) + Math.abs(a.im[row][j]))
                    .sum();
            a.re[i][i] = kind == Kind.DEFINITE ? 0 : (weight + 1) * (random.nextBoolean() ? 1 : -1);
            if (pivots && i % 4 == 1 && holds.test(i, i - 1) && holds.test(i - 1, i)) {
                a.re[i][i - 1] = a.re[i - 1][i] = 2 * (weight + Math.abs(a.re[i - 1][i - 1]));
                a.re[i - 1][i - 1] = a.im[i - 1][i - 1] = 0;
            }
        }
        while (kind == Kind.DEFINITE && !a.isDefinite()) {
            a.shift(0.5);
        }
        a.shift(kind == Kind.DEFINITE ? 0.5 : 0);
        return a;
    }

    private void shift(double amount) {
        for (int i = 0; i < order; i++) {
            re[i][i] += amount;
        }
    }

    private boolean isDefinite() {
        Square a = transposed(false);
        for (int p = 0; p < order; p++) {
            if (!(a.re[p][p] > 0)) {
                return false;
            }
            for (int i = p + 1; i < order; i++) {
                a.addRow(i, -a.re[i][p] / a.re[p][p], -a.im[i][p] / a.re[p][p], p);
            }
        }
        return true;
    }

    Square transposed(boolean conjugated) {
        Square b = new Square(order);
        for (int i = 0; i < order; i++) {
            for (int j = 0; j < order; j++) {
                b.re[j][i] = re[i][j];
                b.im[j][i] = conjugated ? -im[i][j] : im[i][j];
            }
        }
        return b;
    }

    Inverted invert() {
        Square a = transposed(false).transposed(false);
        Square z = new Square(order);
        z.shift(1);
        double logAbs = 0;
        double angle = 0;
        for (int p = 0; p < order; p++) {
            int best = p;
            for (int i = p; i < order; i++) {
                best = Math.hypot(a.re[i][p], a.im[i][p]) > Math.hypot(a.re[best][p], a.im[best][p]) ? i : best;
            }
            for (double[][] rows : List.of(a.re, a.im, z.re, z.im)) {
                double[] held = rows[p];
                rows[p] = rows[best];
                rows[best] = held;
            }
            double size = Math.hypot(a.re[p][p], a.im[p][p]);
            logAbs += Math.log(size);
            angle += Math.atan2(a.im[p][p], a.re[p][p]) + (best == p ? 0 : Math.PI);
            double overRe = a.re[p][p] / size / size;
            double overIm = -a.im[p][p] / size / size;
            a.scaleRow(p, overRe, overIm);
            z.scaleRow(p, overRe, overIm);
            for (int i = 0; i < order; i++) {
                if (i != p) {
                    z.addRow(i, -a.re[i][p], -a.im[i][p], p);
                    a.addRow(i, -a.re[i][p], -a.im[i][p], p);
                }
            }
        }
        return new Inverted(z, logAbs, Math.cos(angle), Math.sin(angle));
    }

    void scaleRow(int i, double factorRe, double factorIm) {
        for (int j = 0; j < order; j++) {
            double real = factorRe * re[i][j] - factorIm * im[i][j];
            im[i][j] = factorRe * im[i][j] + factorIm * re[i][j];
            re[i][j] = real;
        }
    }

    private void addRow(int i, double factorRe, double factorIm, int p) {
        for (int j = 0; j < order && (factorRe != 0 || factorIm != 0); j++) {
            re[i][j] += factorRe * re[p][j] - factorIm * im[p][j];
            im[i][j] += factorRe * im[p][j] + factorIm * re[p][j];
        }
    }

    /** Multiplies vectors that lie one after another, with complex entries as adjacent parts. */
    double[] times(double[] x, int parts) {
        double[] y = new double[x.length];
        for (int k = 0; k < x.length / parts; k++) {
            int i = k % order;
            for (int j = 0; j < order; j++) {
                double real = x[(k - i + j) * parts];
                double imaginary = parts == 2 ? x[(k - i + j) * 2 + 1] : 0;
                y[k * parts] += re[i][j] * real - im[i][j] * imaginary;
                y[k * parts + parts - 1] += re[i][j] * imaginary + im[i][j] * real;
            }
        }
        return y;
    }
}
