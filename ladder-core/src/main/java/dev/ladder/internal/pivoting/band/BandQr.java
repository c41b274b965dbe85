package dev.ladder.internal.pivoting.band;

import dev.ladder.internal.pivoting.Scalars;
import java.util.Arrays;

/** Reduction by plane rotations, under which nothing grows. Its errors are small in norm, but may fall on any entry. */
final class BandQr extends Triangularization {
    /** That of the rotation which clears (i, k) is at {@code k h + i - k - 1}. The sines are among the entries. */
    private final double[] cosines;

    BandQr(ScaledBand matrix) {
        super(matrix);
        this.cosines = new double[shape.order * shape.halfBandwidth];
    }

    private int cosineAt(int i, int k) {
        return k * shape.halfBandwidth + (i - k - 1);
    }

    @Override
    void reduce(double floor) {
        for (int k = 0; k < shape.order; k++) {
            for (int i = k + 1; i < shape.end(k); i++) {
                cosines[cosineAt(i, k)] = entries.isZero(at(i, k)) ? 1 : clear(i, k);
            }
            mendPivot(k, floor);
        }
    }

    /** For a pivot f above g, and r = |(f, g)|: c = |f| / r, and s = sign(f) conj(g) / r. Returns c. */
    private double clear(int i, int k) {
        int f = at(k, k);
        int g = at(i, k);
        double pivot = entries.abs(f);
        double length = Math.hypot(pivot, entries.abs(g));
        double signRe = pivot == 0 ? 1 : entries.re(f) / pivot;
        double signIm = pivot == 0 ? 0 : entries.im(f) / pivot;
        double cosine = pivot / length;
        double sineRe = (signRe * entries.re(g) + signIm * entries.im(g)) / length;
        double sineIm = (signIm * entries.re(g) - signRe * entries.im(g)) / length;
        ends[k] = Math.max(ends[k], ends[i]);
        ends[i] = ends[k];
        for (int j = k; j < ends[k]; j++) {
            entries.rotate(at(k, j), at(i, j), cosine, sineRe, sineIm);
        }
        entries.set(g, sineRe, sineIm);
        return cosine;
    }

    @Override
    void applyStep(int k, Scalars x, int offset, boolean adjoint) {
        int sign = adjoint ? -1 : 1;
        for (int turn = 1; turn < shape.end(k) - k; turn++) {
            int i = adjoint ? shape.end(k) - turn : k + turn;
            x.rotate(
                    offset + k,
                    offset + i,
                    cosines[cosineAt(i, k)],
                    sign * entries.re(at(i, k)),
                    sign * entries.im(at(i, k)));
        }
    }

    @Override
    int signOfStep(int k) {
        return 1;
    }

    @Override
    double[] timesErrors(double[] v, boolean transposed) {
        double largest = 0;
        for (double size : v) {
            largest = Math.max(largest, size);
        }
        // An entry takes part in up to 4 h rotations, and a row has 2 h + 1 entries of up to 2.
        double[] product = new double[v.length];
        Arrays.fill(product, 8 * (2 * shape.halfBandwidth + 1) * EPSILON * largest);
        return product;
    }
}
