package dev.ladder.internal.pivoting.band;

import dev.ladder.internal.pivoting.Inverse;
import dev.ladder.internal.pivoting.Scalars;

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
    private int zeroPivot = -1;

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

    /** Clears the columns below the diagonal, one by one. */
    abstract void reduce();

    /** Applies the row operations to x, or their adjoint. */
    abstract void applyOperations(Scalars x, boolean adjoint);

    /** Returns E v or Eᵀ v, where E is about the size of the reduction's rounding errors, entry by entry. */
    abstract double[] timesErrors(double[] v, boolean transposed);

    final int at(int i, int j) {
        return i * width + (j - i + shape.halfBandwidth);
    }

    /** Notes a pivot that is zero, and puts a rounding error in its place. */
    final void mendPivot(int k) {
        if (entries.isZero(at(k, k))) {
            entries.set(at(k, k), shape.type.epsilon(), 0);
            zeroPivot = zeroPivot < 0 ? k : zeroPivot;
        }
    }

    /** Returns the first column whose pivot was zero, or -1. */
    final int zeroPivot() {
        return zeroPivot;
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
            applyOperations(x, true);
        } else {
            applyOperations(x, false);
            for (int k = shape.order - 1; k >= 0; k--) {
                for (int j = ends[k] - 1; j > k; j--) {
                    x.subtractProduct(k, entries, at(k, j), false, x, j);
                }
                x.divide(k, entries, at(k, k), false);
            }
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
