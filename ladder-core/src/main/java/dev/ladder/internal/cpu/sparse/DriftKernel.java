package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.Packs.at;

import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Compares pivots with a {@link Baseline}, for one matrix or one in each lane.
 *
 * <p>A pivot that is still near the baseline's matters only as one of many, so a sample stands for those. Most shares
 * stay within the slack, so the division and the root are kept behind a branch.
 */
@Template(widest = Template.Width.TWO_VECTORS)
final class DriftKernel {
    static final Variants<DriftKernel> VARIANTS = Variants.of(DriftKernel.class);

    private static final int SAMPLING = 11;

    /** Adds the drift of a run of pivots to a real for each lane, and counts the rough ones in the next. */
    void addDrift(Baseline baseline, Memory values, Memory pivots, int from, int to, Memory sums) {
        double[] inverses = baseline.inverses();
        Real near = Real.of(baseline.near());
        for (int k = from; k < to; k++) {
            if (!isNear(pivots, inverses, k, near).all()) {
                addFarPivots(baseline, values, pivots, k, to, sums);
                break;
            }
        }
        Real slack = Real.of(baseline.slack());
        for (int k = Math.ceilDiv(from, SAMPLING) * SAMPLING; k < to; k += SAMPLING) {
            Real pivot = at(pivots, k).magnitude();
            Real expected = expected(baseline, values, k, pivot);
            if (!expected.minus(pivot).abs().lessThan(slack.times(pivot)).all()) {
                Real spent = excess(expected, pivot, slack).times(Real.of(SAMPLING));
                add(sums, Real.of(0).blend(spent, isNear(pivots, inverses, k, near)));
            }
        }
    }

    private void addFarPivots(Baseline baseline, Memory values, Memory pivots, int from, int to, Memory sums) {
        double[] inverses = baseline.inverses();
        Real near = Real.of(baseline.near());
        Real band = Real.of(baseline.band());
        Real overspent = Real.of(2 * baseline.budget());
        for (int k = from; k < to; k++) {
            Mask isNear = isNear(pivots, inverses, k, near);
            if (!isNear.all()) {
                Real pivot = at(pivots, k).magnitude();
                Real change = pivot.times(Real.of(inverses[k]));
                Mask inBand = change.lessThan(band).and(Real.of(1).lessThan(change.times(band)));
                Real spent = excess(expected(baseline, values, k, pivot), pivot, Real.of(baseline.slack()));
                add(sums, overspent.blend(spent, inBand).blend(Real.of(0), isNear));
                Real entry = at(values, baseline.slots()[k]).magnitude();
                Mask rough = entry.times(Real.of(Baseline.ROUGH_RATIO * baseline.scales()[k]))
                        .lessThan(pivot);
                if (rough.any()) {
                    Real count = Real.load(sums, Value.lanes());
                    count.blend(count.plus(Real.of(1)), rough.and(isNear.not())).store(sums, Value.lanes());
                }
            }
        }
    }

    private static Mask isNear(Memory pivots, double[] inverses, int k, Real near) {
        return at(pivots, k)
                .magnitude()
                .fma(Real.of(inverses[k]), Real.of(-1))
                .abs()
                .lessThan(near);
    }

    /** Returns the size that the pivot would have with the baseline's share. */
    private static Real expected(Baseline baseline, Memory values, int k, Real pivot) {
        Real entry = at(values, baseline.slots()[k]).magnitude();
        return entry.fma(Real.of(baseline.scales()[k]), pivot).times(Real.of(baseline.shares()[k]));
    }

    private static Real excess(Real expected, Real pivot, Real slack) {
        Real factor = expected.dividedBy(pivot);
        Real drift = factor.minus(Real.of(1)).abs().dividedBy(factor.sqrt());
        return drift.minus(slack).max(Real.of(0));
    }

    private static void add(Memory sums, Real drift) {
        Real.load(sums, 0).plus(drift).store(sums, 0);
    }

    /** Makes the pivots of the first lane those of the baseline. */
    void record(Baseline baseline, Memory values, Memory pivots) {
        int[] slots = baseline.slots();
        for (int k = 0; k < slots.length; k++) {
            double pivot = at(pivots, k).magnitude().lane(0);
            double entry = at(values, slots[k]).magnitude().lane(0) * baseline.scales()[k];
            baseline.inverses()[k] = 1 / pivot;
            baseline.shares()[k] = pivot / (entry + pivot);
        }
    }
}
