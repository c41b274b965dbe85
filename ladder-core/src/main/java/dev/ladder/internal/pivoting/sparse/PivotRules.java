package dev.ladder.internal.pivoting.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.DriftMeter;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.pivoting.sparse.search.PivotSearch;
import dev.ladder.internal.pivoting.sparse.search.Pivoting;
import dev.ladder.internal.pivoting.sparse.search.SparsePlan;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The settings that all factorizations of one plan and type share, and how they choose pivots for a matrix. Methods throw
 * {@link Breakdown} if the matrix is refused.
 */
public record PivotRules(Cpu cpu, ElementType<?> type, SparsePlan plan, double tolerance, boolean allowsSingular) {

    /** Chooses pivots for LU. Where singular matrices are allowed, it nudges the values until there are some. */
    Choice choose(MatrixValues values) {
        for (int nudge = Nudge.LEAST; ; nudge *= 2) {
            try {
                return thrifty(values);
            } catch (Breakdown breakdown) {
                if (!allowsSingular || breakdown.blame() != Breakdown.Blame.DEPENDENT || nudge > Nudge.MOST) {
                    throw breakdown;
                }
                Nudge.apply(values, plan, nudge);
            }
        }
    }

    /** Returns the pivots with the least fill whose factors can tell whether the matrix is singular. */
    Choice thrifty(MatrixValues values) {
        PivotSearch search = new PivotSearch(cpu, type, plan, values).withFittingWeights();
        Pivoting first = search.thrifty(tolerance);
        if (!examines()) {
            return new Choice(first, null);
        }
        Examination best = new Examination(first);
        if (!best.isConclusive()) {
            best = improved(best, () -> search.replanned().thrifty(tolerance));
        }
        if (!best.isConclusive()) {
            best = improved(best, () -> search.strict(tolerance));
        }
        return best.choice();
    }

    private static Examination improved(Examination best, Supplier<Pivoting> other) {
        try {
            return best.or(new Examination(other.get()));
        } catch (Breakdown breakdown) {
            if (best.isRegular()) {
                return best;
            }
            throw breakdown;
        }
    }

    /** Returns the largest pivots, whatever the fill. */
    Choice strict(MatrixValues values) {
        return accepted(new PivotSearch(cpu, type, plan, values).strict(tolerance));
    }

    /** Examines computed factors that are the last word on their matrix. */
    Choice accepted(Pivoting pivoting) {
        return examines() ? new Examination(pivoting).choice() : new Choice(pivoting, null);
    }

    private boolean examines() {
        return !allowsSingular && plan.order() > 0;
    }

    /** Computes Cholesky's factors. A matrix that a nudge makes definite is singular, whatever sign its noise has. */
    void factorDefinite(Pivoting pivoting, @Nullable DriftMeter meter) {
        MatrixValues values = pivoting.matrix().values();
        values.requireSymmetry();
        if (pivoting.refactor(meter)) {
            return;
        }
        values.finiteMagnitudes();
        int column = pivoting.factors().columnOrder()[pivoting.factors().breakdown()];
        for (int nudge = allowsSingular ? Nudge.LEAST : Nudge.MOST; nudge <= Nudge.MOST; nudge *= 2) {
            Nudge.apply(values, plan, nudge);
            if (pivoting.refactor()) {
                if (allowsSingular) {
                    return;
                }
                throw Breakdown.singular(column);
            }
        }
        throw new Breakdown(
                Breakdown.Blame.NOT_POSITIVE,
                column,
                "the matrix is not positive definite: the pivot of column " + column + " is not positive");
    }
}
