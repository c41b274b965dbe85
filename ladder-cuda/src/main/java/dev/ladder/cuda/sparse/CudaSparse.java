package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.SparseKernels;
import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.backend.sparse.FixedPivotFactors;
import org.jspecify.annotations.Nullable;

/** Moves the pivots that the host has chosen to a card. */
public final class CudaSparse implements SparseKernels {
    private final Gpu gpu;

    public CudaSparse(Gpu gpu) {
        this.gpu = gpu;
    }

    @Override
    public <T> FixedPivotFactors<T> prepare(
            ElementType<T> type, FactorStructure structure, @Nullable Baseline baseline, int count) {
        return DeviceArrays.building(gpu, arrays -> new DeviceFactors<>(arrays, type, structure, baseline, count));
    }
}
