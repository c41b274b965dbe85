package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.schedule.EliminationSchedule;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.internal.symbolic.fill.FactorPattern;

/** Eliminates row by row, in memory proportional to the factors, where a list of all products would be too long. */
final class RowPipeline {
    private static final int BLOCKS_PER_MULTIPROCESSOR = 4;
    private static final long MOST_WORK_BYTES = 1L << 28;

    private final Gpu gpu;
    private final Packs storage;
    private final long[] rows;
    private final int blocks;
    private final Buffer<Int32> done;
    private final Buffer<?> work;
    private final long tickets;

    RowPipeline(DeviceArrays arrays, ElementType<?> type, Packs storage, EliminationSchedule elimination) {
        FactorPattern pattern = elimination.pattern;
        this.gpu = arrays.gpu;
        this.storage = storage;
        this.rows = new long[] {
            arrays.upload(pattern.pointers),
            arrays.upload(pattern.columns),
            arrays.upload(pattern.lowerEnds),
            arrays.upload(pattern.diagonal),
            arrays.upload(pattern.lastColumns),
            arrays.upload(pattern.upperStarts),
            arrays.upload(pattern.upperColumns),
            arrays.upload(pattern.upperPositions),
            arrays.upload(elimination.rowsByLevel()),
            arrays.upload(elimination.sources),
            arrays.upload(elimination.scales),
            pattern.order,
            pattern.entries(),
            pattern.cholesky ? 1 : 0
        };
        long pieces = (long) pattern.order * storage.groups();
        long affordable = Math.min(pieces, MOST_WORK_BYTES / type.bytes() / pattern.order);
        this.blocks =
                Math.clamp(affordable, 1, gpu.limits().residentBlocks(Packs.THREADS, 0, BLOCKS_PER_MULTIPROCESSOR));
        this.done = arrays.allocate(ElementType.INT32, pieces);
        this.work = arrays.allocate(type, (long) blocks * pattern.order);
        // Products outside the pattern are subtracted from entries that no row has written.
        gpu.clear(work);
        this.tickets = arrays.upload(0);
    }

    void run() {
        gpu.clear(done);
        gpu.launch(Kernel.of("sparse_rows.cu", "eliminateRows", work.type()))
                .grid(blocks)
                .block(Packs.THREADS)
                .struct(rows)
                .struct(storage.words())
                .pointer(done)
                .pointer(work)
                .integer(tickets)
                .run();
    }
}
