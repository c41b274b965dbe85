package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.schedule.ColumnView;
import dev.ladder.cuda.schedule.EliminationSchedule;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.fill.FactorPattern;

/** Judges each member's factors once they are computed. */
final class Guard {
    private final Gpu gpu;
    private final Kernel kernel;
    private final int order;
    private final long[] words;
    private final double limit;

    Guard(DeviceArrays arrays, ElementType<?> type, FactorStructure structure, EliminationSchedule elimination) {
        this.gpu = arrays.gpu;
        this.order = structure.order();
        EntryMap entries = structure.entries();
        FactorPattern pattern = elimination.pattern;
        if (pattern.cholesky) {
            this.kernel = Kernel.of("sparse_values.cu", "guardCholesky", type);
            this.limit = EntryMap.ASYMMETRY_IN_EPSILONS * type.epsilon();
            this.words = new long[] {
                arrays.upload(entries.pattern().pointers()),
                arrays.upload(entries.pattern().indices()),
                arrays.upload(entries.mirrors()),
                arrays.upload(entries.diagonal()),
                arrays.upload(pattern.diagonal),
                order,
                pattern.entries()
            };
        } else {
            ColumnView columns = new ColumnView(pattern.pointers, pattern.columns);
            this.kernel = Kernel.of("sparse_values.cu", "guardLu", type);
            this.limit = structure.instabilityLimit();
            this.words = new long[] {
                arrays.upload(columns.starts),
                arrays.upload(columns.rows),
                arrays.upload(columns.positions),
                arrays.upload(Permutations.select(elimination.sources, columns.positions)),
                arrays.upload(pattern.lastColumns),
                arrays.upload(elimination.scales),
                order,
                pattern.entries()
            };
        }
    }

    /** Writes a verdict for each member of the storage, spare ones included. */
    void judge(Packs storage, Buffer<Int32> verdicts) {
        gpu.clear(verdicts);
        storage.launch(gpu, kernel, order, Packs.TEAM)
                .struct(words)
                .real(limit)
                .pointer(verdicts)
                .run();
    }
}
