package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.SparseKernels;
import dev.ladder.internal.backend.sparse.Baseline;
import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.backend.sparse.FixedPivotFactors;
import dev.ladder.internal.cpu.runtime.Cpu;
import org.jspecify.annotations.Nullable;

/** Batches of sparse matrices on the CPU. */
public final class CpuSparse implements SparseKernels {
    private final Cpu cpu;

    public CpuSparse(Cpu cpu) {
        this.cpu = cpu;
    }

    @Override
    public <T> FixedPivotFactors<T> prepare(
            ElementType<T> type, FactorStructure structure, @Nullable Baseline baseline, int count) {
        return new LaneBatch<>(cpu, type, structure, baseline, count);
    }
}
