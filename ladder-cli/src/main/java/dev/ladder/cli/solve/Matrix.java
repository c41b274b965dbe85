package dev.ladder.cli.solve;

import dev.ladder.cli.files.Columns;
import dev.ladder.cli.support.Figures;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.MatrixSymmetry;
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

    /** Names the factors in a message. */
    String factorsName() {
        return "the factors of a matrix of order " + Figures.count(order()) + " with " + Figures.count(entries())
                + " entries";
    }

    Matrix transposed() {
        int[] rows = IntStream.range(0, entries()).map(pattern::column).toArray();
        int[] columns = IntStream.range(0, entries()).map(pattern::row).toArray();
        return new Matrix(SparsePattern.ofTriplets(pattern.columns(), pattern.rows(), rows, columns), parts, values);
    }

    MatrixSymmetry symmetry() {
        return MatrixSymmetry.of(Precision.ofDouble(parts == 2).sparse(this));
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

    /** Returns A times a vector of ones. */
    Columns rowSums() {
        double[] sums = new double[parts * order()];
        for (int i = 0; i < values.length; i++) {
            sums[parts * pattern.row(i / parts) + i % parts] += values[i];
        }
        return new Columns(order(), 1, parts, sums);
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
}
