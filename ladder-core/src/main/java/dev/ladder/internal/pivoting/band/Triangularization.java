package dev.ladder.internal.pivoting.band;

import dev.ladder.internal.pivoting.Inverse;
import dev.ladder.internal.pivoting.PivotProduct;
import dev.ladder.internal.pivoting.Scalars;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A scaled band G of half-bandwidth h, reduced by operations on its rows to an upper triangle U of bandwidth 2 h. The
 * operation that clears entry (i, k) is kept in that entry's place. Immutable once {@link #reduce} has returned.
 */
abstract sealed class Triangularization implements Inverse permits BandLu, BandQr {
    static final double EPSILON = 0x1p-52;

    final ScaledBand matrix;
    final HostBand shape;
    final Scalars entries;
    /** The column after the last nonzero of each row. */
    final int[] ends;

    private final int width;
    private int firstMended = -1;

    Triangularization(ScaledBand matrix) {
        this.matrix = matrix;
        this.shape = matrix.shape;
        this.width = 3 * shape.halfBandwidth + 1;
        this.entries = new Scalars((long) shape.order * width, isComplex());
        this.ends = new int[shape.order];
        for (int i = 0; i < shape.order; i++) {
            for (int j = shape.start(i); j < shape.end(i); j++) {
                int from = shape.at(i, j);
                entries.set(at(i, j), matrix.entries.re(from), matrix.entries.im(from));
                ends[i] = matrix.entries.isZero(from) ? ends[i] : j + 1;
            }
        }
    }

    /** Clears the columns below the diagonal, one by one, and mends pivots up to a floor. */
    abstract void reduce(double floor);

    /** Applies the operations that clear column k, or their adjoint, to a vector whose entry i is x(offset + i). */
    abstract void applyStep(int k, Scalars x, int offset, boolean adjoint);

    /** Returns the determinant of those operations. */
    abstract int signOfStep(int k);

    /** Returns E v or Eᵀ v, where E is about the size of the reduction's rounding errors, entry by entry. */
    abstract double[] timesErrors(double[] v, boolean transposed);

    /** Returns the last column before an end where Gaussian elimination has cancelled most digits of an entry, or -1. */
    int lastCancelledColumn(int end) {
        return -1;
    }

    final int at(int i, int j) {
        return i * width + (j - i + shape.halfBandwidth);
    }

    /** Notes a pivot that is no larger than the floor, and puts a rounding error in its place. */
    final void mendPivot(int k, double floor) {
        if (entries.abs(at(k, k)) <= floor) {
            entries.set(at(k, k), shape.type.epsilon(), 0);
            firstMended = firstMended < 0 ? k : firstMended;
        }
    }

    /**
     * Returns a column that depends on earlier ones, if a pivot was mended, or else -1. It is that pivot's own, unless
     * the null vector shows that an earlier pivot was mere noise.
     */
    final int dependentColumn() {
        if (firstMended < 0) {
            return -1;
        }
        Scalars nullVector = new Scalars(shape.order, isComplex());
        nullVector.set(firstMended, 1, 0);
        substituteBack(nullVector);
        double noise = Math.sqrt(EPSILON) * nullVector.largest();
        int column = firstMended;
        while (nullVector.abs(column) < noise) {
            column--;
        }
        return column;
    }

    /** Returns whether the errors are so small in norm that one correction of a solution removes them. */
    final boolean isStable() {
        return hasErrorsBelow(Math.sqrt(EPSILON));
    }

    final boolean hasPivotsAbove(double size) {
        return IntStream.range(0, shape.order).allMatch(k -> entries.abs(at(k, k)) > size);
    }

    final boolean hasErrorsBelow(double norm) {
        double[] ones = new double[shape.order];
        Arrays.fill(ones, 1);
        return Arrays.stream(timesErrors(ones, false)).allMatch(error -> error < norm);
    }

    @Override
    public final void solve(Scalars x, boolean adjoint) {
        if (adjoint) {
            for (int k = 0; k < shape.order; k++) {
                x.divide(k, entries, at(k, k), true);
                for (int j = k + 1; j < ends[k]; j++) {
                    x.subtractProduct(j, entries, at(k, j), true, x, k);
                }
            }
            for (int k = shape.order - 1; k >= 0; k--) {
                applyStep(k, x, 0, true);
            }
        } else {
            for (int k = 0; k < shape.order; k++) {
                applyStep(k, x, 0, false);
            }
            substituteBack(x);
        }
    }

    /** Returns that of the caller's matrix. */
    final PivotProduct determinant() {
        Scalars pivots = new Scalars(shape.order, isComplex());
        int sign = 1;
        long exponent = 0;
        for (int k = 0; k < shape.order; k++) {
            pivots.set(k, entries.re(at(k, k)), entries.im(at(k, k)));
            sign *= signOfStep(k);
            exponent += rowExponent(k) + columnExponent(k);
        }
        return PivotProduct.of(pivots, sign, exponent);
    }

    private void substituteBack(Scalars x) {
        for (int k = shape.order - 1; k >= 0; k--) {
            for (int j = ends[k] - 1; j > k; j--) {
                x.subtractProduct(k, entries, at(k, j), false, x, j);
            }
            x.divide(k, entries, at(k, k), false);
        }
    }

    @Override
    public final int order() {
        return shape.order;
    }

    @Override
    public final boolean isComplex() {
        return shape.type.isComplex();
    }

    @Override
    public final double[] timesModuli(double[] v, boolean transposed) {
        return matrix.timesModuli(v, transposed);
    }

    @Override
    public final int rowExponent(int i) {
        return matrix.rowExponents[i];
    }

    @Override
    public final int columnExponent(int j) {
        return matrix.columnExponents[j];
    }
}
