package dev.ladder.cli.solve;

import dev.ladder.data.SparsePattern;
import java.util.stream.IntStream;

/** A sparse matrix in double precision, without repeated positions. A value has one part, or two if complex. */
record Matrix(SparsePattern pattern, int parts, double[] values) {
    int order() {
        return pattern.rows();
    }

    int entries() {
        return pattern.entries();
    }

    double re(int k) {
        return values[parts * k];
    }

    double im(int k) {
        return parts == 2 ? values[2 * k + 1] : 0;
    }

    boolean isZero(int k) {
        return re(k) == 0 && im(k) == 0;
    }

    /** Returns an entry's position as the file numbers it. */
    String position(int k) {
        return "(" + (pattern.row(k) + 1) + ", " + (pattern.column(k) + 1) + ")";
    }

    String value(int k) {
        return parts == 1 ? Double.toString(re(k)) : re(k) + (im(k) < 0 ? " - " : " + ") + Math.abs(im(k)) + "i";
    }

    Matrix transposed() {
        int[] rows = IntStream.range(0, entries()).map(pattern::column).toArray();
        int[] columns = IntStream.range(0, entries()).map(pattern::row).toArray();
        return new Matrix(SparsePattern.ofTriplets(pattern.columns(), pattern.rows(), rows, columns), parts, values);
    }

    Matrix conjugated() {
        double[] conjugates = values.clone();
        for (int k = 0; parts == 2 && k < entries(); k++) {
            conjugates[2 * k + 1] = -im(k);
        }
        return new Matrix(pattern, parts, conjugates);
    }

    Matrix withoutZeros() {
        int[] kept = IntStream.range(0, entries()).filter(k -> !isZero(k)).toArray();
        int[] rows = IntStream.of(kept).map(pattern::row).toArray();
        int[] columns = IntStream.of(kept).map(pattern::column).toArray();
        double[] nonzeros = IntStream.range(0, parts * kept.length)
                .mapToDouble(i -> values[parts * kept[i / parts] + i % parts])
                .toArray();
        return new Matrix(SparsePattern.ofTriplets(pattern.rows(), pattern.columns(), rows, columns), parts, nonzeros);
    }

    /** Copies entry k to element {@code place} of a dense array. */
    void copyEntry(int k, double[] dense, int place) {
        System.arraycopy(values, parts * k, dense, parts * place, parts);
    }

    /** Returns A times a vector of ones. */
    Columns rowSums() {
        double[] sums = new double[parts * order()];
        for (int i = 0; i < values.length; i++) {
            sums[parts * pattern.row(i / parts) + i % parts] += values[i];
        }
        return Columns.of(order(), sums);
    }

    /** Returns the most entries in any row or column. */
    int longestLine() {
        int[] inRow = new int[pattern.rows()];
        int[] inColumn = new int[pattern.columns()];
        int longest = 0;
        for (int k = 0; k < entries(); k++) {
            longest = Math.max(longest, Math.max(++inRow[pattern.row(k)], ++inColumn[pattern.column(k)]));
        }
        return longest;
    }

    double oneNorm() {
        double[] sums = new double[pattern.columns()];
        double norm = 0;
        for (int k = 0; k < entries(); k++) {
            sums[pattern.column(k)] += Math.hypot(re(k), im(k));
            norm = Math.max(norm, sums[pattern.column(k)]);
        }
        return norm;
    }
}
