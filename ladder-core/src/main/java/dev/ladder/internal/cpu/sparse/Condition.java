package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.Transpose;
import dev.ladder.internal.symbolic.Pattern;
import java.util.stream.IntStream;

/**
 * Estimates |A|₁ |A⁻¹|₁ from a few solves, by Hager's ascent over the unit ball's vertices with Higham's safeguard (ACM
 * Trans. Math. Softw. 14, 1988).
 */
public final class Condition {
    private static final int MOST_ASCENTS = 5;

    private final HostFactorization factorization;
    private final int order;
    private final ComplexVector x;

    private Condition(HostFactorization factorization) {
        this.factorization = factorization;
        order = factorization.order();
        x = ComplexVector.zeros(factorization.type(), order);
    }

    public static double estimate(HostFactorization factorization) {
        if (factorization.order() == 0) {
            return 1;
        }
        Condition condition = new Condition(factorization);
        double estimate = condition.norm() * Math.max(condition.ascend(), condition.alternate());
        return Double.isNaN(estimate) ? Double.POSITIVE_INFINITY : estimate;
    }

    private double norm() {
        Pattern pattern = factorization.values().entries.pattern();
        ComplexVector values = new ComplexVector(x.type(), pattern.entries(), factorization.values().packs);
        return IntStream.range(0, order)
                .mapToDouble(j -> values.sumOfAbs(pattern.pointers()[j], pattern.pointers()[j + 1]))
                .max()
                .orElseThrow();
    }

    private double ascend() {
        for (int i = 0; i < order; i++) {
            x.set(i, 1.0 / order, 0);
        }
        double best = solvedNorm();
        for (int ascent = 0; ascent < MOST_ASCENTS; ascent++) {
            int steepest = steepestVertex();
            for (int i = 0; i < order; i++) {
                x.set(i, i == steepest ? 1 : 0, 0);
            }
            double found = solvedNorm();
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
            double size = x.abs(i);
            x.set(i, size == 0 ? 1 : x.re(i) / size, size == 0 ? 0 : x.im(i) / size);
        }
        factorization.solveRoughly(x.memory(), Transpose.CONJUGATE_TRANSPOSE);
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
        double given = x.sumOfAbs(0, order);
        return solvedNorm() / given;
    }

    private double solvedNorm() {
        factorization.solveRoughly(x.memory(), Transpose.NONE);
        return x.sumOfAbs(0, order);
    }
}
