package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/** Compares the factors of one matrix, or of one in each lane, with a baseline in their order, as they are computed. */
public final class DriftMeter implements NumericFactors.Progress {
    private final MatrixValues values;
    private final NumericFactors factors;
    private final Baseline baseline;
    private final DriftKernel kernel;
    private final Memory sums;

    public DriftMeter(FactoredMatrix matrix, Baseline baseline) {
        values = matrix.values();
        factors = matrix.factors();
        this.baseline = baseline;
        kernel = DriftKernel.VARIANTS.withLanes(values.lanes, values.type(), true);
        sums = Scratch.newMemory(values.type(), 2L * values.lanes);
    }

    public Baseline baseline() {
        return baseline;
    }

    @Override
    public void finished(int from, int to) {
        if (from == 0) {
            Reals.clear(sums, 2 * values.lanes);
        }
        kernel.addDrift(baseline, values.packs, factors.pivots(), from, to, sums);
    }

    /** Returns the lanes that drifted in the last factorization that this watched. */
    public long driftedLanes() {
        long drifted = 0;
        for (int lane = 0; lane < values.lanes; lane++) {
            drifted |= Reals.get(sums, lane) < baseline.budget() && !factors.changedPivotRows() ? 0 : 1L << lane;
        }
        return drifted;
    }

    /** Returns the lanes in which it saw pivots turn rough. */
    public long roughLanes() {
        long rough = 0;
        for (int lane = 0; lane < values.lanes; lane++) {
            rough |= Reals.get(sums, values.lanes + lane) > 0 ? 1L << lane : 0;
        }
        return rough;
    }

    /** Overwrites the baseline's pivots with those of the one matrix. */
    public void recordPivots() {
        kernel.record(baseline, values.packs, factors.pivots());
    }
}
