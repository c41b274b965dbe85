package dev.ladder.contract.rocm;

import dev.ladder.data.ElementType;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;

/** A small column-major matrix of complex numbers. Examples multiply known answers out, and so never solve. */
record Dense(int rows, int columns, double[] re, double[] im) {
    Dense(int rows, int columns) {
        this(rows, columns, new double[rows * columns], new double[rows * columns]);
    }

    /** Returns entries whose parts are below {@code scale}, and real for a real type. */
    static Dense random(Random random, ElementType<?> type, int rows, int columns, double scale) {
        Dense matrix = new Dense(rows, columns);
        Arrays.setAll(matrix.re, _ -> random.nextDouble(-scale, scale));
        Arrays.setAll(matrix.im, _ -> type.isComplex() ? random.nextDouble(-scale, scale) : 0);
        return matrix;
    }

    /** Adds a[i] b[j] to entry k. */
    void addProduct(int k, Dense a, int i, Dense b, int j) {
        re[k] += a.re[i] * b.re[j] - a.im[i] * b.im[j];
        im[k] += a.re[i] * b.im[j] + a.im[i] * b.re[j];
    }

    Dense plusProduct(Dense a, Dense b) {
        Dense sum = new Dense(rows, columns, re.clone(), im.clone());
        for (int k = 0; k < re.length; k++) {
            for (int l = 0; l < a.columns; l++) {
                sum.addProduct(k, a, k % rows + l * rows, b, l + k / rows * b.rows);
            }
        }
        return sum;
    }

    Dense times(Dense other) {
        return new Dense(rows, other.columns).plusProduct(this, other);
    }

    /** Returns L U, for the unit lower and the upper triangle that this matrix holds. */
    Dense productOfTriangles() {
        Dense lower = new Dense(rows, rows);
        Dense upper = new Dense(rows, rows);
        for (int k = 0; k < re.length; k++) {
            Dense half = k % rows > k / rows ? lower : upper;
            half.re[k] = re[k];
            half.im[k] = im[k];
        }
        return upper.plusProduct(lower, upper);
    }

    static double[] pack(ElementType<?> type, List<Dense> matrices) {
        DoubleStream.Builder packed = DoubleStream.builder();
        for (Dense matrix : matrices) {
            for (int k = 0; k < matrix.re.length; k++) {
                packed.add(matrix.re[k]);
                if (type.isComplex()) {
                    packed.add(matrix.im[k]);
                }
            }
        }
        return packed.build().toArray();
    }
}
