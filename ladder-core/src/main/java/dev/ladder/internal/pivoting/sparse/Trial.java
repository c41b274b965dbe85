package dev.ladder.internal.pivoting.sparse;

import dev.ladder.internal.backend.sparse.Probe;
import dev.ladder.internal.pivoting.Scalars;
import dev.ladder.internal.pivoting.Singularity;
import dev.ladder.internal.symbolic.Pattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The outcome of solving for known vectors z, as a {@link Probe} does. The error is about ε |G⁻¹| |G| |z|. Relative to
 * z, it is least if |z| is near the Perron vector of that matrix, and is then about ε times the spectral radius.
 */
final class Trial {
    private static final int MOST_ROUNDS = 5;

    /** A later probe may miss this many times further than the trial did. */
    private static final double LEEWAY = 32;

    /** Stable factors have errors of at most so many epsilons. */
    private static final double STABLE = 256;

    private final ScaledFactors matrix;
    private final double[] sizes;
    private final List<Scalars> known = new ArrayList<>();
    private final double[] misses;
    private final Scalars solution;
    private final double error;

    private Trial(ScaledFactors matrix, double[] sizes) {
        this.matrix = matrix;
        this.sizes = sizes;
        misses = new double[sizes.length];
        int order = sizes.length;
        Scalars x;
        double worst = 0;
        // A singular matrix passes for about one z in 1 / √ε, which is too often in single precision.
        do {
            Scalars z = new Scalars(order, matrix.isComplex());
            for (int from = 0; from < order; from += Pattern.RUN) {
                draw(z.reals(), from, Math.min(order, from + Pattern.RUN));
            }
            known.add(z);
            x = matrix.times(z);
            matrix.solve(x, false);
            for (int from = 0; from < order; from += Pattern.RUN) {
                worst = Math.max(worst, noteMisses(z.reals(), x, from, Math.min(order, from + Pattern.RUN)));
            }
        } while (known.size() < (matrix.type.isSinglePrecision() ? 2 : 1));
        solution = x;
        error = worst;
    }

    /** Draws by SplitMix64 (Steele, Lea and Flood, OOPSLA 2014). The JDK's takes milliseconds to load. */
    private void draw(double[] z, int from, int to) {
        for (int i = from; i < to; i++) {
            long bits = z.length + ((long) known.size() * z.length + i + 1) * 0x9E3779B97F4A7C15L;
            bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
            bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
            double draw = ((bits ^ (bits >>> 31)) >>> 11) * 0x1p-53 - 0.5;
            z[i] = (1.5 * draw + Math.copySign(0.25, draw)) * sizes[i];
        }
    }

    /** Returns the largest relative miss in a run, or infinity for NaN. */
    private double noteMisses(double[] z, Scalars x, int from, int to) {
        double worst = 0;
        for (int i = from; i < to; i++) {
            double miss = Math.abs(x.re(i) - z[i]) + Math.abs(x.im(i));
            misses[i] = known.size() == 1 ? miss : Math.max(misses[i], miss);
            double share = miss / Math.abs(z[i]);
            if (!(share <= worst)) {
                worst = Double.isNaN(share) ? Double.POSITIVE_INFINITY : share;
            }
        }
        return worst;
    }

    /** Returns the best of a few trials. Each enlarges the entries of z that the last missed, as a power iteration would. */
    static Trial of(ScaledFactors matrix) {
        double[] ones = new double[matrix.order()];
        Arrays.fill(ones, 1);
        Trial best = new Trial(matrix, ones);
        double wanted = Math.pow(matrix.type.epsilon(), 0.75);
        for (int round = 1; round < MOST_ROUNDS && !best.isClear(); round++) {
            double[] sizes = new double[ones.length];
            for (int i = 0; i < sizes.length; i++) {
                sizes[i] = Math.max(best.sizes[i], best.misses[i] / wanted);
            }
            Trial next = new Trial(matrix, sizes);
            if (!(next.error < best.error / 2)) {
                break;
            }
            best = next;
        }
        return best;
    }

    /** Returns the scale of each row of A in LU factors. */
    double[] rowScales() {
        return matrix.rowScales;
    }

    /** Returns the largest |x(i) - z(i)| / |z(i)|. */
    double error() {
        return error;
    }

    /** Returns whether half the digits came out right, which rules out a singular matrix. */
    boolean isClear() {
        return error <= Math.sqrt(matrix.type.epsilon());
    }

    /** Returns the backward error of the last solution, entry by entry, in epsilons. It tells how good the factors are. */
    double backwardError() {
        Scalars z = known.getLast();
        double[] both = new double[sizes.length];
        Arrays.setAll(both, i -> sizes[i] + solution.abs(i));
        double[] bounds = matrix.timesModuli(both, false);
        Scalars residual = matrix.times(difference(z, solution));
        double largest = 0;
        for (int i = 0; i < bounds.length; i++) {
            largest = Math.max(largest, residual.abs(i) / bounds[i]);
        }
        return Double.isNaN(largest) ? Double.POSITIVE_INFINITY : largest / matrix.type.epsilon();
    }

    /**
     * Returns the factor by which a step of refinement shrinks an error, once the first steps are past. For a singular
     * matrix it is 1, even where growth has made the factors those of a regular one.
     */
    double contraction() {
        int settling = 2;
        int measured = 4;
        Scalars miss = difference(known.getLast(), solution);
        double product = 1;
        for (int step = 0; step < settling + measured; step++) {
            miss.normalize();
            double before = miss.largest();
            if (before == 0) {
                return 0;
            }
            Scalars correction = matrix.times(miss);
            matrix.solve(correction, false);
            miss = difference(miss, correction);
            product *= step < settling ? 1 : miss.largest() / before;
        }
        return Math.pow(product, 1.0 / measured);
    }

    /**
     * Returns whether the factors lose little more than the matrix itself must. One z can hide growth in the columns where
     * it is small, but the contraction is the same under any scaling.
     */
    boolean isStable() {
        double allowed = STABLE * matrix.type.epsilon();
        if (error <= allowed) {
            return true;
        }
        double contraction = backwardError() <= STABLE ? contraction() : Double.POSITIVE_INFINITY;
        return contraction <= allowed
                || contraction <= allowed / 16 * Singularity.of(matrix).radius();
    }

    private static Scalars difference(Scalars x, Scalars y) {
        Scalars difference = new Scalars(x.length(), x.isComplex());
        for (int i = 0; i < x.length(); i++) {
            difference.set(i, x.re(i) - y.re(i), x.im(i) - y.im(i));
        }
        return difference;
    }

    /** Returns the same test in the units of A, for later values. */
    Probe probe() {
        double middle = Math.sqrt(known.getFirst().largest());
        List<double[]> solutions = new ArrayList<>();
        for (Scalars z : known) {
            double[] solved = new double[sizes.length];
            double[] drawn = z.reals();
            for (int j = 0; j < solved.length; j++) {
                solved[j] = drawn[j] / middle * matrix.unit(j);
            }
            solutions.add(solved);
        }
        double least = Math.sqrt(matrix.type.epsilon());
        return new Probe(List.copyOf(solutions), Math.clamp(LEEWAY * error, least, Math.sqrt(least)));
    }
}
