package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.runtime.Variants;

/** The arithmetic of {@link ThresholdPivoting} for one column, on one lane. */
interface PivotKernel {
    Variants<PivotKernel> VARIANTS = Variants.of(PivotTemplate.class);

    /** Leaves the candidates' values in the work vector. */
    void update(ThresholdPivoting state, int column, int blockStart);

    /** Returns the index in the fill pattern of the candidate to take, or -1 if all are zero. */
    int findPivot(ThresholdPivoting state, int column, int preferredRow);

    /** Stores the column of L, and clears the work vector. */
    void divide(ThresholdPivoting state, int column);
}
