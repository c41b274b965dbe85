package dev.ladder.internal.pivoting;

import java.util.function.IntUnaryOperator;

/**
 * Estimates |A|₁ |A⁻¹|₁ from a few solves, by Hager's ascent over the unit ball's vertices with Higham's safeguard (ACM
 * Trans. Math. Softw. 14, 1988). Powers of two are kept apart from the vectors, so only the result can overflow.
 */
public final class NormCondition {
    private static final int MOST_ASCENTS = 5;

    private final Inverse matrix;
    private final int order;
    private final Scalars x;

    /** |A|₁ is norm 2^normExponent. */
    private final double norm;

    private final int normExponent;

    private NormCondition(Inverse matrix) {
        this.matrix = matrix;
        this.order = matrix.order();
        this.x = new Scalars(order, matrix.isComplex());
        x.fill(1);
        int exponent = x.rescale(i -> -matrix.rowExponent(i), 0);
        double[] sums = matrix.timesModuli(x.moduli(), true);
        for (int j = 0; j < order; j++) {
            x.set(j, sums[j], 0);
        }
        this.normExponent = exponent + x.rescale(j -> -matrix.columnExponent(j), 0);
        this.norm = x.largest();
    }

    /** Returns the estimate for the caller's matrix, of which G is a scaling, or infinity if it overflows. */
    public static double estimate(Inverse matrix) {
        NormCondition condition = new NormCondition(matrix);
        double estimate = Math.max(condition.ascend(), condition.alternate());
        return Double.isNaN(estimate) ? Double.POSITIVE_INFINITY : estimate;
    }

    private double ascend() {
        x.fill(1);
        double best = amplification();
        for (int ascent = 0; ascent < MOST_ASCENTS; ascent++) {
            int steepest = steepestVertex();
            x.fill(0);
            x.set(steepest, 1, 0);
            double found = amplification();
            if (found <= best) {
                break;
            }
            best = Math.max(best, found);
        }
        return best;
    }

    /** The gradient of |A⁻¹ x|₁ is A⁻ᴴ sign(A⁻¹ x). */
    private int steepestVertex() {
        for (int i = 0; i < order; i++) {
            x.resize(i, 1);
        }
        solve(matrix::columnExponent, true, matrix::rowExponent);
        int steepest = 0;
        for (int i = 1; i < order; i++) {
            steepest = x.abs(i) > x.abs(steepest) ? i : steepest;
        }
        return steepest;
    }

    /** A vector of alternating, growing entries catches the matrices that mislead the ascent. */
    private double alternate() {
        for (int i = 0; i < order; i++) {
            x.set(i, (i % 2 == 0 ? 1 : -1) * (1 + (double) i / order), 0);
        }
        return amplification();
    }

    /** Returns |A|₁ |A⁻¹ x|₁ / |x|₁, and leaves a multiple of A⁻¹ x in x. */
    private double amplification() {
        double given = sumOfModuli();
        int exponent = solve(matrix::rowExponent, false, matrix::columnExponent);
        return Math.scalb(norm * sumOfModuli() / given, normExponent + exponent);
    }

    /** Overwrites x with the solution over 2^e, and returns e. */
    private int solve(IntUnaryOperator before, boolean adjoint, IntUnaryOperator after) {
        int exponent = x.rescale(before, 0);
        matrix.solve(x, adjoint);
        return exponent + x.rescale(after, 0);
    }

    private double sumOfModuli() {
        double sum = 0;
        for (int i = 0; i < order; i++) {
            sum += x.abs(i);
        }
        return sum;
    }
}
