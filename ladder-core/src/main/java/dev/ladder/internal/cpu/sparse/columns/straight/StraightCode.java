package dev.ladder.internal.cpu.sparse.columns.straight;

/**
 * What the class that is written for one pattern and pivot order supplies. It overrides the methods of its precision, and
 * rounds as the general kernels do.
 */
abstract class StraightCode {
    /** Computes the factors. Returns a bound on the magnitudes in L and U, or NaN if a pivot cannot be inverted. */
    double factor(double[] values, double[] entries, double[] pivots) {
        throw new UnsupportedOperationException();
    }

    float factor(float[] values, float[] entries, float[] pivots) {
        throw new UnsupportedOperationException();
    }

    void substitute(double[] entries, double[] pivots, double[] b, double[] work, double[] x) {
        throw new UnsupportedOperationException();
    }

    void substitute(float[] entries, float[] pivots, float[] b, float[] work, float[] x) {
        throw new UnsupportedOperationException();
    }

    void subtractProduct(double[] values, double[] x, double[] r) {
        throw new UnsupportedOperationException();
    }

    void subtractProduct(float[] values, float[] x, float[] r) {
        throw new UnsupportedOperationException();
    }
}
