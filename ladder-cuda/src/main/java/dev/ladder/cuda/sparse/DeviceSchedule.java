package dev.ladder.cuda.sparse;

import static dev.ladder.cuda.runtime.Limits.WARP;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.schedule.WarpSchedule;
import dev.ladder.data.ElementType;

/** A schedule in device memory, which runs in one launch. */
final class DeviceSchedule {
    private static final int MOST_WARPS = 32;
    private static final int LEAST_WARPS = 4;

    private final Gpu gpu;
    private final long[] words;
    private final long tickets;
    private final int slices;
    private final int levels;

    DeviceSchedule(DeviceArrays arrays, WarpSchedule schedule) {
        this.gpu = arrays.gpu;
        this.slices = schedule.sliceCount();
        this.levels = schedule.levels();
        this.tickets = arrays.upload(0);
        this.words = new long[] {
            arrays.upload(schedule.levelStarts),
            arrays.upload(schedule.slices),
            arrays.upload(schedule.table),
            levels,
            slices
        };
    }

    /** Computes the values, which for a refactorization are the factors. */
    void run(ElementType<?> type, Packs factors, Packs values) {
        if (slices == 0) {
            return;
        }
        int multiprocessors = gpu.limits().multiprocessors();
        if (values.isAwaited()) {
            // One member waits more than it computes, and more warps would only poll.
            long blocks = Math.ceilDiv((long) slices * values.groups(), Packs.THREADS / WARP);
            gpu.launch(Kernel.of("schedule.cu", "runWhenReady", type))
                    .grid(Math.min(blocks, (long) multiprocessors * Math.min(values.groups(), 2)))
                    .block(Packs.THREADS)
                    .struct(words)
                    .struct(factors.words())
                    .struct(values.words())
                    .integer(tickets)
                    .run();
            return;
        }
        // The blocks on a multiprocessor share its registers, and none needs many more warps than a level has slices.
        int warps = Math.max(MOST_WARPS / Math.ceilDiv(values.groups(), multiprocessors), LEAST_WARPS);
        gpu.launch(Kernel.of("schedule.cu", "runByLevels", type, 1 << values.logWidth()))
                .grid(values.groups())
                .block(WARP * (int) Math.min(Integer.highestOneBit(warps), 4L * slices / levels))
                .struct(words)
                .struct(factors.words())
                .struct(values.words())
                .run();
    }
}
