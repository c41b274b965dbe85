package dev.ladder.internal.pivoting;

import java.util.SplittableRandom;

/**
 * How near a matrix G is to a singular one, entry by entry: the spectral radius of |G⁻¹| W, for a nonnegative W. No
 * change of the entries within W / radius makes G singular, and some change not much larger does (Rump, SIAM Review 41,
 * 1999). Scaling rows and columns, of G and W alike, leaves the radius as it is.
 *
 * @param radius infinite if the estimate overflows
 * @param column the last column with a large share in the combination of columns that comes nearest to zero
 */
public record Singularity(double radius, int column) {
    private static final int MOST_STEPS = 8;

    /** A later step seldom finds a radius this many times larger. */
    private static final double CLEAR = 1024;

    /** Without it, signs can line up so that W |z| is G times a vector, which hides the null vector for good. */
    private static final double JITTER = 1.0 / 32;

    /** A radius below 1 / JITTER could stay hidden, so an estimate with no line starts with steps of much more. */
    private static final int SHAKEN_STEPS = 2;

    private static final double SHAKE = 0.9;

    private static final double LARGE_SHARE = 0x1p-10;

    /** Multiplies a nonnegative vector by W, or by Wᵀ, into a new one. */
    @FunctionalInterface
    public interface Weights {
        double[] times(double[] v, boolean transposed);
    }

    /** Estimates the radius for W = |G|, which is the least condition number that any scaling gives (Bauer, 1963). */
    public static Singularity of(Inverse matrix) {
        return of(matrix, matrix::timesModuli, 0);
    }

    /**
     * Estimates the radius by a power iteration from both sides. A right vector z becomes G⁻¹ (W |z|), with the phases
     * of the left one u, and u becomes G⁻ᴴ (Wᵀ |u|), with those of z: near a singular matrix, these phases let nothing
     * cancel. The radius is the growth of |u|ᵀ W |z| in a step. It takes four to sixteen solves.
     *
     * @param line the radius that decides; an estimate far below it is not improved
     */
    public static Singularity of(Inverse matrix, Weights weights, double line) {
        int order = matrix.order();
        Scalars right = new Scalars(order, matrix.isComplex());
        Scalars left = new Scalars(order, matrix.isComplex());
        // Unequal sizes keep the start from being orthogonal to a null vector of small integers.
        SplittableRandom random = new SplittableRandom(order);
        for (int i = 0; i < order; i++) {
            right.set(i, (1 + random.nextDouble()) * (random.nextBoolean() ? 1 : -1), 0);
            left.set(i, 1 + random.nextDouble(), 0);
        }
        return iterate(matrix, weights, line, right, weights.times(left.moduli(), true), random);
    }

    /**
     * The same from one column alone, a start that no scaling changes. From the other start, a badly scaled part of G can
     * outweigh a singular part for many steps.
     */
    public static Singularity fromColumn(Inverse matrix, Weights weights, double line, int column) {
        Scalars right = new Scalars(matrix.order(), matrix.isComplex());
        right.set(column, 1, 0);
        return iterate(matrix, weights, line, right, right.moduli(), new SplittableRandom(matrix.order()));
    }

    private static Singularity iterate(
            Inverse matrix, Weights weights, double line, Scalars right, double[] shares, SplittableRandom random) {
        double[] sizes = right.moduli();
        int shaken = line == 0 ? SHAKEN_STEPS : 0;
        double radius = 0;
        for (int step = 0; step < MOST_STEPS; step++) {
            double jitter = step < shaken ? SHAKE : JITTER;
            Scalars left = solved(matrix, right, shares, true, jitter, random);
            left.normalize();
            shares = normalized(weights.times(left.moduli(), true));
            double before = dot(shares, sizes);

            double[] load = weights.times(sizes, false);
            int exponent = largestExponent(load);
            right = solved(matrix, left, load, false, jitter, random);
            exponent += right.normalize();
            sizes = right.moduli();

            double last = radius;
            radius = Math.scalb(dot(shares, sizes) / before, exponent);
            if (!(radius < Double.POSITIVE_INFINITY)) {
                return new Singularity(Double.POSITIVE_INFINITY, matrix.order() - 1);
            }
            if (step > shaken && (radius * CLEAR < line || Math.abs(radius - last) < radius / 16)) {
                break;
            }
        }
        return new Singularity(radius, lastLargeShare(shares, sizes));
    }

    /** Solves for the right-hand side that has the given phases, and the moduli over a power of two. */
    private static Scalars solved(
            Inverse matrix, Scalars phases, double[] moduli, boolean adjoint, double jitter, SplittableRandom random) {
        Scalars x = phases.copy();
        double[] sizes = normalized(moduli);
        for (int i = 0; i < sizes.length; i++) {
            x.resize(i, sizes[i] * random.nextDouble(1 - jitter, 1 + jitter));
        }
        matrix.solve(x, adjoint);
        return x;
    }

    private static int largestExponent(double[] v) {
        double largest = 0;
        for (double size : v) {
            largest = size <= largest || Double.isNaN(largest) ? largest : size;
        }
        return Math.getExponent(largest);
    }

    private static double[] normalized(double[] v) {
        double scale = Math.scalb(1.0, -largestExponent(v));
        for (int i = 0; i < v.length; i++) {
            v[i] *= scale;
        }
        return v;
    }

    private static double dot(double[] u, double[] v) {
        double sum = 0;
        for (int i = 0; i < u.length; i++) {
            sum += u[i] * v[i];
        }
        return sum;
    }

    private static int lastLargeShare(double[] shares, double[] sizes) {
        double least = LARGE_SHARE * dot(shares, sizes) / sizes.length;
        int column = sizes.length - 1;
        while (column > 0 && shares[column] * sizes[column] < least) {
            column--;
        }
        return column;
    }
}
