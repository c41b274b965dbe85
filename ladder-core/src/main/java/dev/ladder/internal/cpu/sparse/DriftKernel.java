package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** Compares pivots with a {@link Baseline}, for one matrix or one in each lane. */
interface DriftKernel {
    Variants<DriftKernel> VARIANTS = Variants.of(DriftTemplate.class);

    /** Adds the drift of a run of pivots to a real for each lane. It may stop once all lanes are over the budget. */
    void addDrift(Baseline baseline, Memory values, Memory pivots, int from, int to, Memory sums);

    /** Makes the pivots of the first lane those of the baseline. */
    void record(Baseline baseline, Memory values, Memory pivots);
}
