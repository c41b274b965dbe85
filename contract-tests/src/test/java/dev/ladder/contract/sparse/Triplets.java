package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseFactorization;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A square matrix as the tests hold it, with arithmetic of their own. Complex numbers are adjacent parts. */
@SuppressWarnings("ArrayRecordComponent")
record Triplets<T extends Scalar>(ElementType<T> type, SparsePattern pattern, double[] values) {
    /** Rounds the values to the type. */
    Triplets {
        values = Numbers.read(Numbers.wrap(type, values));
    }

    static <T extends Scalar> Triplets<T> of(SparseMatrix<T> matrix) {
        return new Triplets<>(matrix.type(), matrix.pattern(), Numbers.read(matrix.values()));
    }

    /** Stores every one of the real entries, listed by rows. */
    static <T extends Scalar> Triplets<T> dense(ElementType<T> type, double... byRows) {
        int order = (int) Math.sqrt(byRows.length);
        int[] rows = IntStream.range(0, byRows.length).map(k -> k / order).toArray();
        int[] columns = IntStream.range(0, byRows.length).map(k -> k % order).toArray();
        return new Triplets<>(type, SparsePattern.ofTriplets(order, order, rows, columns), real(type, byRows));
    }

    /** Stores the nonzero ones only. */
    static <T extends Scalar> Triplets<T> sparse(ElementType<T> type, double... byRows) {
        return dense(type, byRows).select(entry -> byRows[entry] != 0);
    }

    /** Gives real numbers zero imaginary parts if the type is complex. */
    static double[] real(ElementType<?> type, double... numbers) {
        int parts = type.parts();
        return IntStream.range(0, numbers.length * parts)
                .mapToDouble(k -> k % parts == 0 ? numbers[k / parts] : 0)
                .toArray();
    }

    int order() {
        return pattern.rows();
    }

    SparseMatrix<T> matrix() {
        return SparseMatrix.of(pattern, Numbers.wrap(type, values.clone()));
    }

    Triplets<T> with(double[] otherValues) {
        return new Triplets<>(type, pattern, otherValues);
    }

    Triplets<T> select(IntPredicate keeps) {
        return listing(IntStream.range(0, pattern.entries()).filter(keeps).toArray());
    }

    /** Returns the matrix of these entries, in this order. */
    Triplets<T> listing(int[] entries) {
        int parts = type.parts();
        return new Triplets<>(
                type,
                SparsePattern.ofTriplets(
                        order(),
                        order(),
                        IntStream.of(entries).map(pattern::row).toArray(),
                        IntStream.of(entries).map(pattern::column).toArray()),
                IntStream.range(0, entries.length * parts)
                        .mapToDouble(k -> values[entries[k / parts] * parts + k % parts])
                        .toArray());
    }

    double[] times(double[] x, Transpose transpose) {
        int parts = type.parts();
        double[] product = new double[x.length];
        for (int entry = 0; entry < pattern.entries(); entry++) {
            int i = parts * (transpose == Transpose.NONE ? pattern.row(entry) : pattern.column(entry));
            int j = parts * (transpose == Transpose.NONE ? pattern.column(entry) : pattern.row(entry));
            product[i] += values[parts * entry] * x[j];
            if (parts == 2) {
                double im = values[2 * entry + 1] * (transpose == Transpose.CONJUGATE_TRANSPOSE ? -1 : 1);
                product[i] -= im * x[j + 1];
                product[i + 1] += values[2 * entry] * x[j + 1] + im * x[j];
            }
        }
        return product;
    }

    /** Returns the normwise backward error, or infinity in place of NaN. */
    double backwardError(double[] x, double[] b, Transpose transpose) {
        double[] residual = times(x, transpose);
        Arrays.setAll(residual, k -> residual[k] - b[k]);
        double[] sums = new double[order()];
        for (int entry = 0; entry < pattern.entries(); entry++) {
            sums[transpose == Transpose.NONE ? pattern.row(entry) : pattern.column(entry)] += modulus(values, entry);
        }
        double size = Arrays.stream(sums).max().orElse(0) * largest(x) + largest(b);
        double error = size == 0 ? 0 : largest(residual) / size;
        return Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
    }

    double modulus(double[] numbers, int k) {
        return type.isComplex() ? Math.hypot(numbers[2 * k], numbers[2 * k + 1]) : Math.abs(numbers[k]);
    }

    private double largest(double[] vector) {
        return IntStream.range(0, order())
                .mapToDouble(k -> modulus(vector, k))
                .max()
                .orElse(0);
    }

    /** Solves through a buffer of the target's, and requires a backward error under 1e-14 or its equal in the type. */
    double[] assertSolves(
            Target target, Context context, SparseFactorization<T> factors, double[] b, Transpose transpose) {
        try (Buffer<T> x = target.buffer(context, type, b.clone())) {
            double[] rounded = Numbers.read(x);
            factors.solveInPlace(x, transpose);
            double[] solution = Numbers.read(x);
            assertSolved(solution, rounded, transpose);
            return solution;
        }
    }

    void assertSolved(double[] x, double[] b, Transpose transpose) {
        assertThat(backwardError(x, b, transpose))
                .as("backward error, %s, order %d", transpose, order())
                .isLessThan(1e-14 * type.epsilon() / ElementType.FLOAT64.epsilon());
    }

    /** Solves all three systems for a random right-hand side. */
    void assertSolves(Target target, Context context, SparseFactorization<T> factors) {
        Random random = new Random(order());
        for (Transpose transpose : Transpose.values()) {
            assertSolves(target, context, factors, Numbers.random(random, type, order()), transpose);
        }
    }
}
