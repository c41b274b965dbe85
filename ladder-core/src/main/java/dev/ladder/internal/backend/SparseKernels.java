package dev.ladder.internal.backend;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.backend.sparse.FixedPivotFactors;
import org.jspecify.annotations.Nullable;

/** Sparse refactorization with pivots that the host has chosen. */
public interface SparseKernels {
    /**
     * Builds the schedules, and the room for {@code count} matrices. Order and count are at least 1. The baseline is
     * copied; without one, nothing is probed.
     */
    <T> FixedPivotFactors<T> prepare(
            ElementType<T> type, FactorStructure structure, @Nullable Baseline baseline, int count);
}
