package dev.ladder.benchmarks.block;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.GpuContext;
import dev.ladder.benchmarks.block.BlockProblem.Way;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Card;
import dev.ladder.benchmarks.harness.Placements;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import java.util.List;

/** The pivoted solve by the wall clock, on the GPU with and without transfers and on all CPU threads. */
record Crossover(Card card) {
    private static final int SIZE = 8;
    private static final List<Integer> COUNTS = List.of(1, 8, 64, 1024);

    void run(Report report) {
        if (!report.wants("transfers")) {
            return;
        }
        try (Context cpu = Context.cpu()) {
            List<Placements> rows =
                    COUNTS.stream().map(count -> measure(cpu, count)).toList();
            report.text("The pivoted solve, nb = " + SIZE
                    + ", 64 blocks, float64, by the wall clock. Transfers are from"
                    + " pinned memory, of the blocks and x in and of x out. " + cpu + ".\n\n" + Placements.table(rows));
        }
    }

    private Placements measure(Context cpu, int count) {
        GpuContext gpu = card.context();
        BlockProblem<Float64> onHost = BlockProblem.of(ElementType.FLOAT64, SIZE, BlockProblem.BLOCKS, count);
        BlockProblem<Float64> pinned = onHost.map(count, buffer -> {
            Buffer<Float64> copy = gpu.allocatePinned(buffer.type(), buffer.length());
            copy.copyFrom(buffer);
            return copy;
        });
        try (BlockProblem<Float64> onDevice = onHost.map(count, gpu::copyOf);
                BatchStatus status = gpu.newStatus(count)) {
            Buffer<Float64> sides = cpu.copyOf(onHost.x());
            Runnable solve = onDevice.call(Way.PIVOTED, gpu, status);
            Runnable resident = () -> {
                solve.run();
                gpu.synchronize();
            };
            Runnable transferring = () -> {
                onDevice.lower().copyFrom(pinned.lower());
                onDevice.restore(pinned);
                solve.run();
                pinned.x().copyFrom(onDevice.x());
            };
            Runnable onCpu = onHost.call(Way.PIVOTED, cpu, cpu.newStatus(count));
            List<Timing> timings = Race.run(List.of(
                    new Candidate("CPU", () -> onHost.x().copyFrom(sides), onCpu),
                    new Candidate("GPU", () -> onDevice.x().copyFrom(pinned.x()), resident),
                    new Candidate("with transfers", () -> pinned.x().copyFrom(sides), transferring)));
            Samples.requireClose("the solve with transfers", pinned.x(), onHost.x(), 64);
            return Placements.of(count, timings);
        }
    }
}
