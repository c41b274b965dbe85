package dev.ladder.cli.solve;

import dev.ladder.BreakdownException;
import java.util.function.Function;

/**
 * A lower bound on the 1-norm condition number that is seldom far off, for the methods that have none of their own
 * (Hager, SIAM J. Sci. Stat. Comput. 5, 1984; Higham, ACM TOMS 14, 1988).
 */
final class Condition {
    private static final int ROUNDS = 3;

    private final int n;
    private final int parts;
    private final double norm;

    private Condition(Matrix matrix) {
        this.n = matrix.order();
        this.parts = matrix.parts();
        this.norm = matrix.oneNorm();
    }

    static double estimate(Matrix matrix, Factors factors, Function<Matrix, Factors> factorer) {
        if (matrix.order() == 0) {
            return 1;
        }
        try (Factors adjoint = factorer.apply(matrix.transposed().conjugated())) {
            return new Condition(matrix).climb(factors, adjoint);
        } catch (BreakdownException e) {
            return Double.POSITIVE_INFINITY;
        }
    }

    // Right-hand sides are scaled by |A|, so that solutions have the size of the condition number itself.
    private double climb(Factors factors, Factors adjoint) {
        double[] alternating = new double[parts * n];
        double[] x = new double[parts * n];
        for (int i = 0; i < n; i++) {
            alternating[parts * i] = (i % 2 == 0 ? norm : -norm) / (1.5 * n) * (1 + i / Math.max(n - 1.0, 1));
            x[parts * i] = norm / n;
        }
        double best = sum(solve(factors, alternating));
        for (int round = 0; round < ROUNDS; round++) {
            double[] y = solve(factors, x);
            best = Math.max(best, sum(y));
            x = new double[parts * n];
            x[parts * largest(solve(adjoint, signs(y)))] = norm;
        }
        return best;
    }

    private double[] solve(Factors factors, double[] b) {
        return factors.solve(Columns.of(n, b)).values();
    }

    private double magnitude(double[] v, int i) {
        return parts == 1 ? Math.abs(v[i]) : Math.hypot(v[2 * i], v[2 * i + 1]);
    }

    private double sum(double[] v) {
        double sum = 0;
        for (int i = 0; i < n; i++) {
            sum += magnitude(v, i);
        }
        return sum;
    }

    private int largest(double[] v) {
        int largest = 0;
        for (int i = 1; i < n; i++) {
            largest = magnitude(v, i) > magnitude(v, largest) ? i : largest;
        }
        return largest;
    }

    private double[] signs(double[] v) {
        double[] signs = new double[v.length];
        for (int i = 0; i < v.length; i++) {
            double magnitude = magnitude(v, i / parts);
            signs[i] = magnitude == 0 ? (i % parts == 0 ? norm : 0) : v[i] / magnitude * norm;
        }
        return signs;
    }
}
