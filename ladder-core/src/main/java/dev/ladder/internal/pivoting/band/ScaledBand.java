package dev.ladder.internal.pivoting.band;

import dev.ladder.internal.pivoting.Scalars;
import java.util.Arrays;

/**
 * G(i, j) = A(i, j) 2^(rowExponents[i] + columnExponents[j]), whose rows and columns all have a largest entry of about
 * 1. If rows are scaled first, G is the same whatever powers of two A's rows had; likewise for columns.
 */
final class ScaledBand {
    /** Far enough from {@link Scalars#NO_EXPONENT}. */
    private static final int MOST_EXPONENT = 1 << 26;

    final HostBand shape;
    final int[] rowExponents;
    final int[] columnExponents;
    /** Indexed as the entries of {@link #shape}. */
    final Scalars entries;

    /** The largest exponent of the second scaling, which is how far the first leaves the other units apart. */
    final int spread;

    /** Which units are chosen first. */
    enum Start {
        ROWS,
        COLUMNS,
        /** Gives about the same G whatever the units of both, but may choose units that no vector would fit. */
        BALANCE
    }

    ScaledBand(HostBand matrix, Start start) {
        boolean rowsFirst = start != Start.COLUMNS;
        this.shape = matrix;
        this.rowExponents = new int[matrix.order];
        this.columnExponents = new int[matrix.order];
        if (start == Start.BALANCE) {
            balance();
        }
        equilibrate(rowsFirst);
        equilibrate(!rowsFirst);
        this.spread =
                Arrays.stream(rowsFirst ? columnExponents : rowExponents).max().orElse(0);
        this.entries = new Scalars(matrix.entries.length(), matrix.type.isComplex());
        for (int i = 0; i < matrix.order; i++) {
            for (int j = matrix.start(i); j < matrix.end(i); j++) {
                int at = matrix.at(i, j);
                entries.setScaled(at, matrix.entries, at, rowExponents[i] + columnExponents[j]);
            }
        }
    }

    /**
     * With a diagonal of ones, gives each column in turn the units that bring the entries between it and earlier ones
     * nearest to 1, in the mean of their exponents.
     */
    private void balance() {
        for (int i = 0; i < shape.order; i++) {
            long sum = 0;
            int count = 0;
            for (int j = shape.start(i); j < i; j++) {
                for (int sign = -1; sign < 2; sign += 2) {
                    int row = sign > 0 ? i : j;
                    int entry = shape.at(row, i + j - row);
                    int diagonal = shape.at(row, row);
                    if (!shape.entries.isZero(entry) && !shape.entries.isZero(diagonal)) {
                        int excess = shape.entries.exponent(entry) - shape.entries.exponent(diagonal);
                        sum += columnExponents[j] + (long) sign * excess;
                        count++;
                    }
                }
            }
            columnExponents[i] = Math.clamp(sum / Math.max(count, 1), -MOST_EXPONENT, MOST_EXPONENT);
        }
    }

    private void equilibrate(boolean rows) {
        int[] own = rows ? rowExponents : columnExponents;
        int[] across = rows ? columnExponents : rowExponents;
        for (int i = 0; i < shape.order; i++) {
            int largest = Scalars.NO_EXPONENT;
            for (int j = shape.start(i); j < shape.end(i); j++) {
                largest = Math.max(largest, shape.entries.exponent(rows ? shape.at(i, j) : shape.at(j, i)) + across[j]);
            }
            own[i] = largest < Scalars.NO_EXPONENT / 2 ? 0 : -largest;
        }
    }

    /** Returns |G| v, or |G|ᵀ v. */
    double[] timesModuli(double[] v, boolean transposed) {
        double[] product = new double[shape.order];
        for (int i = 0; i < shape.order; i++) {
            double sum = 0;
            for (int j = shape.start(i); j < shape.end(i); j++) {
                sum += entries.abs(transposed ? shape.at(j, i) : shape.at(i, j)) * v[j];
            }
            product[i] = sum;
        }
        return product;
    }

    /** Returns b - G x. */
    Scalars residual(Scalars b, Scalars x) {
        Scalars residual = b.copy();
        for (int i = 0; i < shape.order; i++) {
            for (int j = shape.start(i); j < shape.end(i); j++) {
                residual.subtractProduct(i, entries, shape.at(i, j), false, x, j);
            }
        }
        return residual;
    }

    /** Returns the largest |r(i)| / (|G| |x| + |b|)(i); if {@code rowwise}, with every |x(j)| raised to the largest. */
    double backwardError(Scalars residual, Scalars b, Scalars x, boolean rowwise) {
        double[] sizes = x.moduli();
        if (rowwise) {
            Arrays.fill(sizes, x.largest());
        }
        double[] bounds = timesModuli(sizes, false);
        double error = 0;
        for (int i = 0; i < shape.order; i++) {
            error = residual.isZero(i) ? error : Math.max(error, residual.abs(i) / (bounds[i] + b.abs(i)));
        }
        return error;
    }
}
