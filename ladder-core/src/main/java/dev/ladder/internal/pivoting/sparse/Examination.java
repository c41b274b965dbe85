package dev.ladder.internal.pivoting.sparse;

import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.backend.sparse.Probe;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.DriftMeter;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.NumericFactors;
import dev.ladder.internal.pivoting.Singularity;
import dev.ladder.internal.pivoting.sparse.search.Pivoting;
import dev.ladder.internal.symbolic.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What one set of factors says of whether their matrix is singular to working precision. A {@link Trial} clears most
 * matrices. Any other is singular if the spectral radius of |A⁻¹| |A| is near 1 / ε, or if refinement does not converge.
 */
final class Examination {
    /** The spectral radius, times ε, from which a matrix is singular. Four roundings of each entry could make it so. */
    private static final double LINE = 0.5;

    private static final double SLOWEST_CONTRACTION = 1.0 / 3;

    /** Factors with a backward error of so many epsilons are as good as others would be. */
    private static final double GOOD_FACTORS = 128;

    /** With a radius, times ε, below this, it is the factors' fault if refinement does not converge. */
    private static final double FAR_FROM_LINE = 0x1p-10;

    /** A probe of a singular matrix misses by at least about this. */
    private static final double SINGULAR_ERROR = 1.0 / 16;

    private static final double WIDEST_BAND = 64;

    private final Pivoting pivoting;
    private final Trial trial;
    private final @Nullable Breakdown failure;
    private final boolean conclusive;

    Examination(Pivoting pivoting) {
        this.pivoting = pivoting;
        ScaledFactors matrix = new ScaledFactors(pivoting.matrix());
        trial = Trial.of(matrix);
        // Where no pivot depends on another, the matrix is a permuted triangle, whose radius is 1 however large its
        // inverse.
        if (trial.isClear() || pivoting.matrix().factors().longestChain() == 1) {
            failure = null;
            conclusive = true;
            return;
        }
        double epsilon = matrix.type.epsilon();
        Singularity singularity = Singularity.of(matrix, matrix::timesModuli, LINE / epsilon);
        double nearness = singularity.radius() * epsilon;
        double contraction = nearness < LINE ? trial.contraction() : 1;
        boolean good = trial.backwardError() <= GOOD_FACTORS;
        if (contraction < SLOWEST_CONTRACTION) {
            failure = null;
            conclusive = good || contraction <= Math.max(nearness, Math.sqrt(epsilon));
        } else {
            failure = good || nearness >= FAR_FROM_LINE
                    ? Breakdown.singular(singularity.column())
                    : new Breakdown(Codes.INACCURATE, -1, "the factors have no digits with all pivots tried");
            conclusive = good;
        }
    }

    Pivoting pivoting() {
        return pivoting;
    }

    boolean isRegular() {
        return failure == null;
    }

    /** Returns whether other pivots would neither change the verdict nor be much more accurate. */
    boolean isConclusive() {
        return conclusive;
    }

    /** Returns this or an examination of the same matrix with later pivots, whichever is more to be believed. */
    Examination or(Examination later) {
        return isRegular() && !(later.isRegular() && later.trial.error() < trial.error()) ? this : later;
    }

    /** Returns the pivots, with these factors as the baseline, or throws {@link Breakdown} unless they are regular. */
    Choice choice() {
        if (failure != null) {
            throw failure;
        }
        FactoredMatrix matrix = pivoting.matrix();
        NumericFactors factors = matrix.factors();
        Pattern pattern = matrix.values().entries().pattern();
        int[] rows = factors.pivotRows();
        int[] columns = factors.columnOrder();
        double[] scaleOfRow = trial.rowScales();
        boolean hermitian = matrix.values().entries().isHermitian();
        int[] slots = new int[rows.length];
        double[] scales = new double[rows.length];
        for (int k = 0; k < rows.length; k++) {
            int slot = pattern.find(rows[k], columns[k]);
            slots[k] = slot < 0 ? 0 : slot;
            scales[k] = slot < 0 ? 0 : hermitian ? 1 : scaleOfRow[rows[k]];
        }
        // The logarithm of the cancellation that would take factors that pass the probe to a singular matrix. Half is
        // spread over the longest chain of pivots, and a third may be spent anywhere. A share shows half of it or more.
        Probe probe = trial.probe();
        double room = Math.max(0.25, Math.log(SINGULAR_ERROR / Math.max(probe.limit(), trial.error())));
        double budget = room / 6;
        Baseline baseline = new Baseline(
                columns,
                slots,
                scales,
                new double[rows.length],
                new double[rows.length],
                room / 4 / factors.longestChain(),
                budget,
                Math.min(WIDEST_BAND, Math.exp(2 * budget)),
                probe,
                false);
        DriftMeter meter = new DriftMeter(matrix, baseline);
        meter.recordPivots();
        return new Choice(pivoting, meter);
    }
}
