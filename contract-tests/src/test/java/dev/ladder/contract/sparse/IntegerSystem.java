package dev.ladder.contract.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A small system of integers or Gaussian integers, scaled by powers of two, whose solution and determinant are known
 * exactly.
 *
 * @param tolerance the error that the condition allows in x
 */
@SuppressWarnings("ArrayRecordComponent")
record IntegerSystem<T extends Scalar>(Triplets<T> matrix, double[] x, double[] b, boolean singular, double tolerance) {
    /** Returns a pattern with a full diagonal: a band, a ring or a scatter. */
    static SparsePattern pattern(Random random, int order, boolean symmetric) {
        int shape = random.nextInt(4);
        boolean[] kept = new boolean[order * order];
        for (int k = 0; k < kept.length; k++) {
            int distance = Math.abs(k / order - k % order);
            kept[k] = switch (shape) {
                case 0 -> distance <= 1;
                case 1 -> distance <= 1 || distance == order - 1;
                case 2 -> distance <= 2;
                default -> distance == 0 || random.nextBoolean();
            };
        }
        int[] places = IntStream.range(0, kept.length)
                .filter(k -> kept[k] || (symmetric && kept[k % order * order + k / order]))
                .toArray();
        return SparsePattern.ofTriplets(
                order,
                order,
                IntStream.of(places).map(k -> k / order).toArray(),
                IntStream.of(places).map(k -> k % order).toArray());
    }

    /** In a third of them, the diagonal makes a vector of signs a left or right null vector. Rows are scaled apart. */
    static <T extends Scalar> IntegerSystem<T> general(
            Random random, ElementType<T> type, SparsePattern pattern, int spread) {
        int order = pattern.rows();
        long[][][] a = new long[2][order][order];
        int[] signs = random.ints(order, 0, 2).map(bit -> 2 * bit - 1).toArray();
        int kind = random.nextInt(6);
        for (int entry = 0; entry < pattern.entries(); entry++) {
            int i = pattern.row(entry);
            int j = pattern.column(entry);
            for (int part = 0; part < type.parts() && (i != j || kind > 1); part++) {
                a[part][i][j] = random.nextInt(-3, 4);
                int k = kind == 0 ? i : j;
                a[part][k][k] -= kind > 1 ? 0 : a[part][i][j] * signs[i] * signs[j];
            }
        }
        return of(
                random,
                type,
                pattern,
                a,
                random.ints(order, -spread, spread + 1).toArray(),
                new int[order]);
    }

    /** A sum of terms v vᴴ, with v on one or two places, so semidefinite. Rows and columns are scaled alike. */
    static <T extends Scalar> IntegerSystem<T> semidefinite(
            Random random, ElementType<T> type, SparsePattern pattern, int spread) {
        int order = pattern.rows();
        long[][][] a = new long[2][order][order];
        int[] nullVector = random.ints(order, 1, 3).toArray();
        boolean floating = random.nextInt(3) == 0;
        for (int entry = 0; entry < pattern.entries(); entry++) {
            int i = pattern.row(entry);
            int j = pattern.column(entry);
            int weight = random.nextInt(4);
            if (i == j && !floating) {
                a[0][i][i] += weight / 2;
            } else if (i < j) {
                // For complex types, entry k of the null vector is turned by k right angles.
                int turns = type.isComplex() ? (j - i) % 4 : 0;
                long product = (long) weight * nullVector[i] * nullVector[j] * (turns < 2 ? -1 : 1);
                a[0][i][i] += (long) weight * nullVector[j] * nullVector[j];
                a[0][j][j] += (long) weight * nullVector[i] * nullVector[i];
                a[turns % 2][i][j] = product;
                a[turns % 2][j][i] = turns % 2 == 0 ? product : -product;
            }
        }
        int[] exponents = random.ints(order, -spread / 2, spread / 2 + 1).toArray();
        return of(random, type, pattern, a, exponents, exponents);
    }

    private static <T extends Scalar> IntegerSystem<T> of(
            Random random, ElementType<T> type, SparsePattern pattern, long[][][] a, int[] rows, int[] columns) {
        int parts = type.parts();
        double[] values = IntStream.range(0, pattern.entries() * parts)
                .mapToDouble(k -> {
                    int i = pattern.row(k / parts);
                    int j = pattern.column(k / parts);
                    return Math.scalb((double) a[k % parts][i][j], rows[i] + columns[j]);
                })
                .toArray();
        double[] x = IntStream.range(0, rows.length * parts)
                .mapToDouble(k -> Math.scalb((double) random.nextInt(1, 4), -columns[k / parts]))
                .toArray();
        Triplets<T> matrix = new Triplets<>(type, pattern, values);
        double determinant = modulusOfDeterminant(a[0], a[1]);
        // By Hadamard's inequality, this bounds the condition number of the rows brought to length 1.
        double condition = rows.length / determinant;
        for (int i = 0; i < rows.length; i++) {
            double squares = 0;
            for (int j = 0; j < rows.length; j++) {
                squares += a[0][i][j] * a[0][i][j] + a[1][i][j] * a[1][i][j];
            }
            condition *= Math.sqrt(squares);
        }
        return new IntegerSystem<>(
                matrix,
                x,
                matrix.times(x, Transpose.NONE),
                determinant == 0,
                Math.min(0.01, 64 * type.epsilon() * condition));
    }

    /** Expands by minors, each named by the set of its columns. */
    private static double modulusOfDeterminant(long[][] re, long[][] im) {
        long[] real = new long[1 << re.length];
        long[] imaginary = new long[real.length];
        real[0] = 1;
        for (int set = 1; set < real.length; set++) {
            int i = Integer.bitCount(set) - 1;
            for (int rest = set, sign = 1; rest != 0; rest &= rest - 1, sign = -sign) {
                int j = Integer.numberOfTrailingZeros(rest);
                int minor = set ^ (1 << j);
                real[set] += sign * (re[i][j] * real[minor] - im[i][j] * imaginary[minor]);
                imaginary[set] += sign * (re[i][j] * imaginary[minor] + im[i][j] * real[minor]);
            }
        }
        return Math.hypot((double) real[real.length - 1], (double) imaginary[real.length - 1]);
    }

    /** Returns whether each entry of a solution is right. */
    boolean isSolvedBy(double[] found) {
        return IntStream.range(0, x.length).allMatch(k -> Math.abs(found[k] - x[k]) <= tolerance * x[k]);
    }
}
