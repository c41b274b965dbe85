package dev.ladder.contract.grids;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Numbers;
import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * Well-conditioned banded matrices, which make right-hand sides for known solutions by dense products. Numbers are
 * packed member after member, complex ones as adjacent parts.
 */
final class Systems<T extends Scalar> {
    final ElementType<T> type;
    final int order;
    final int count;
    final int half;
    /** Full-length, lowest first. */
    final double[][] diagonals;

    private final Random random = new Random(19);
    private final int parts;

    Systems(ElementType<T> type, int half, int order, int count) {
        this.type = type;
        this.half = half;
        this.order = order;
        this.count = count;
        this.parts = type.parts();
        this.diagonals = new double[2 * half + 1][];
        Arrays.setAll(diagonals, _ -> numbers(order * count));
        for (int at = 0; at < diagonals[half].length; at += parts) {
            diagonals[half][at] += 4 * half + 2;
        }
    }

    double[] numbers(int length) {
        return random.ints((long) length * parts, -64, 64)
                .mapToDouble(k -> k / 64.0)
                .toArray();
    }

    /** Gives every third member a zero first pivot, and a large pair of entries to exchange it for. */
    Systems<T> needingExchanges() {
        for (int at = 0; at < diagonals[0].length && order > 1; at += 3 * order * parts) {
            Arrays.fill(diagonals[half], at, at + parts, 0);
            diagonals[half + 1][at] = 16;
            diagonals[half - 1][at + parts] = 16;
        }
        return this;
    }

    /** Repeats the first entries of a diagonal throughout, and returns them. */
    double[] repeat(int k, int entries) {
        double[] first = Arrays.copyOf(diagonals[k], entries * parts);
        Arrays.setAll(diagonals[k], at -> first[at % first.length]);
        return first;
    }

    /** Makes a diagonal constant. */
    Operand<T> constant(int k, int length) {
        double[] number = repeat(k, 1);
        return parts == 1
                ? Operand.constant(type, length, number[0])
                : Operand.constant(type, length, number[0], number[1]);
    }

    int insideLength(int k) {
        return Math.max(order - Math.abs(k - half), 0);
    }

    /** Returns the entries of a diagonal that lie inside the matrices. */
    double[] inside(int k) {
        int length = insideLength(k) * parts;
        int skipped = k < half ? order * parts - length : 0;
        double[] inside = new double[length * count];
        Arrays.setAll(inside, at -> diagonals[k][at / length * order * parts + skipped + at % length]);
        return inside;
    }

    static <T extends Scalar> BandedMatrix<T> over(Context context, List<Operand<T>> d, boolean periodic) {
        if (d.size() == 3) {
            Tridiagonal<T> matrix = Tridiagonal.of(context, d.get(0), d.get(1), d.get(2));
            return periodic ? matrix.periodic() : matrix;
        }
        Pentadiagonal<T> matrix = Pentadiagonal.of(context, d.get(0), d.get(1), d.get(2), d.get(3), d.get(4));
        return periodic ? matrix.periodic() : matrix;
    }

    /** Multiplies each vector by its matrix, or all by the one. */
    double[] times(double[] x, boolean periodic, Transpose transpose) {
        double[] b = new double[x.length];
        double[][][] a = null;
        for (int first = 0; first < x.length; first += order * parts) {
            a = a == null || count > 1 ? dense(first / (order * parts), periodic, transpose) : a;
            for (int i = 0; i < order; i++) {
                for (int j = 0; j < order; j++) {
                    double re = x[first + j * parts];
                    double im = parts == 2 ? x[first + j * parts + 1] : 0;
                    b[first + i * parts] += a[0][i][j] * re - a[1][i][j] * im;
                    b[first + i * parts + parts - 1] += a[0][i][j] * im + a[1][i][j] * re;
                }
            }
        }
        return b;
    }

    private double[][][] dense(int member, boolean periodic, Transpose transpose) {
        double[][][] a = new double[2][order][order];
        for (int k = 0; k < diagonals.length; k++) {
            for (int i = 0; i < order; i++) {
                int j = periodic ? Math.floorMod(i + k - half, order) : i + k - half;
                for (int part = 0; part < parts && j >= 0 && j < order; part++) {
                    double entry = diagonals[k][(member * order + i) * parts + part];
                    if (transpose == Transpose.NONE) {
                        a[part][i][j] += entry;
                    } else {
                        a[part][j][i] += part == 1 && transpose == Transpose.CONJUGATE_TRANSPOSE ? -entry : entry;
                    }
                }
            }
        }
        return a;
    }

    void assertClose(double[] got, double[] want) {
        assertThat(Numbers.relativeError(got, want)).isLessThan(20 * type.epsilon());
    }
}
