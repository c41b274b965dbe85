package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Limits;
import dev.ladder.cuda.schedule.EliminationSchedule;
import dev.ladder.cuda.schedule.FrontSchedule;
import dev.ladder.cuda.schedule.Fronts;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.internal.symbolic.fill.FactorPattern;

/** Eliminates in dense {@link Fronts}, for as many members at a time as the work space holds. */
final class FrontalElimination {
    private static final long MOST_WORK_BYTES = 1L << 28;

    private final Gpu gpu;
    private final Packs storage;
    private final Kernel kernel;
    private final int order;
    private final int tasks;
    /** The groups of members that the work space holds. */
    private final int atOnce;

    private final long[] schedule;
    private final long[] origins;
    private final Buffer<?> work;
    private final Buffer<Int32> done;
    private final long tickets;
    private final int blocks;

    FrontalElimination(DeviceArrays arrays, ElementType<?> type, Packs storage, Fronts fronts) {
        EliminationSchedule elimination = fronts.elimination;
        FactorPattern pattern = elimination.pattern;
        FrontSchedule tiles = new FrontSchedule(fronts);
        long scales = arrays.upload(elimination.scales);
        int perMultiprocessor = blocksPerMultiprocessor(type);
        this.gpu = arrays.gpu;
        this.storage = storage;
        this.kernel = Kernel.of("sparse_fronts.cu", "eliminateFronts", type, pattern.cholesky, perMultiprocessor);
        this.blocks = gpu.limits().residentBlocks(Packs.THREADS, 0, perMultiprocessor);
        this.order = pattern.order;
        this.tasks = tiles.taskCount();
        long groupBytes = (fronts.length() * type.bytes()) << storage.logWidth();
        this.atOnce = Math.clamp(MOST_WORK_BYTES / groupBytes, 1, Math.max(storage.groups(), 1));
        this.schedule = new long[] {
            arrays.upload(tiles.tasks),
            arrays.upload(tiles.entries),
            arrays.upload(tiles.contributions),
            scales,
            tasks,
            pattern.entries(),
            fronts.length(),
            tiles.flags()
        };
        this.origins = new long[] {
            arrays.upload(pattern.pointers),
            arrays.upload(fronts.origins()),
            scales,
            order,
            pattern.entries(),
            fronts.length()
        };
        long members = (long) atOnce << storage.logWidth();
        this.work = arrays.allocate(type, members * fronts.length());
        this.done = arrays.allocate(ElementType.INT32, members * tiles.flags());
        this.tickets = arrays.upload(0);
    }

    /** Returns as many as leave a thread the registers that it needs. */
    static int blocksPerMultiprocessor(ElementType<?> type) {
        return type.bytes() > Double.BYTES ? 2 : 4;
    }

    void run() {
        for (int first = 0; first < storage.groups(); first += atOnce) {
            long address =
                    storage.address() + ((first * storage.length() * work.type().bytes()) << storage.logWidth());
            Packs members = new Packs(
                    address, storage.length(), storage.logWidth(), Math.min(atOnce, storage.groups() - first));
            gpu.clear(done);
            gpu.launch(kernel)
                    .grid(Math.min(blocks, (long) tasks * members.members()))
                    .block(Packs.THREADS)
                    .struct(schedule)
                    .struct(members.words())
                    .pointer(work)
                    .pointer(done)
                    .integer(tickets)
                    .run();
            members.launch(gpu, Kernel.of("sparse_fronts.cu", "collectFactors", work.type()), order, Limits.WARP)
                    .struct(origins)
                    .pointer(work)
                    .run();
        }
    }
}
