package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;
import dev.ladder.cuda.schedule.EliminationSchedule;
import dev.ladder.cuda.schedule.Fronts;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import java.util.Optional;

/** The factors of each member of a batch, followed by its matrix, and the way from the one to the other. */
final class FactorStorage<T> {
    /** Members lie side by side until they fill a sector, the unit in which a card reads memory. */
    private static final int SECTOR_BYTES = 32;

    private static final int WIDEST = 4;

    /** A card's memory is at least so many times one member's fronts. */
    private static final int MEMORY_PER_FRONTS = 8;

    final Packs packs;
    private final Gpu gpu;
    private final ElementType<T> type;
    private final int factorEntries;
    private final Runnable eliminate;
    private final boolean startsPending;

    /**
     * @param given whether the factors' pattern is the caller's. That rules out fronts, which drop no fill, and whose
     *     stored zeros carry the NaN of a breakdown into rows before its cause.
     */
    FactorStorage(DeviceArrays arrays, ElementType<T> type, EliminationSchedule elimination, int count, boolean given) {
        this.gpu = arrays.gpu;
        this.type = type;
        this.factorEntries = elimination.pattern.entries();
        long mostScalars = gpu.limits().memoryBytes() / MEMORY_PER_FRONTS / type.bytes();
        Optional<Fronts> fronts = given ? Optional.empty() : Fronts.of(elimination, mostScalars);
        boolean listed = fronts.isEmpty() && elimination.isWorthListing();
        int width = listed || fronts.isPresent() ? width(count) : 1;
        int groups = Math.ceilDiv(count, width);
        long length = (long) factorEntries + elimination.matrixEntries;
        long address = arrays.allocate(type, length * groups * width).deviceAddress();
        Packs storage = new Packs(address, length, Integer.numberOfTrailingZeros(width), groups);
        this.packs = storage;
        this.startsPending = listed && storage.isAwaited();
        if (listed) {
            DeviceSchedule schedule = new DeviceSchedule(arrays, elimination.schedule());
            this.eliminate = () -> schedule.run(type, storage, storage);
        } else if (fronts.isPresent()) {
            this.eliminate = new FrontalElimination(arrays, type, storage, fronts.get())::run;
        } else {
            this.eliminate = new RowPipeline(arrays, type, storage, elimination)::run;
        }
    }

    /** Returns the greatest width that leaves a group for about every multiprocessor. */
    private int width(int count) {
        long perMultiprocessor = 9L * count / (8L * gpu.limits().multiprocessors());
        return Integer.highestOneBit(Math.clamp(perMultiprocessor, 1, widest(type)));
    }

    static int widest(ElementType<?> type) {
        return Math.min(WIDEST, SECTOR_BYTES / type.bytes());
    }

    void refactor(Operand<T> values, Summands summands) {
        int first = startsPending ? 0 : factorEntries;
        if (packs.length() > first) {
            Launch assemble =
                    packs.launch(gpu, Kernel.of("sparse_values.cu", "assemble", type), packs.length() - first, 1);
            assemble.integer(first)
                    .integer(factorEntries)
                    .view(values)
                    .integer(values.count())
                    .struct(summands.starts(), summands.entries())
                    .run();
        }
        eliminate.run();
    }

    void copyMatrix(int member, Buffer<T> host) {
        long slots = packs.length() - factorEntries;
        synchronized (gpu) {
            long copy = gpu.workspace(slots * type.bytes());
            gpu.launch(Kernel.of("sparse_values.cu", "extract", type))
                    .grid(Math.ceilDiv(slots, Packs.THREADS))
                    .block(Packs.THREADS)
                    .struct(packs.words())
                    .integer(factorEntries)
                    .integer(member)
                    .integer(copy)
                    .run();
            host.slice(0, slots).copyFrom(gpu.wrap(type, copy, slots));
        }
    }
}
