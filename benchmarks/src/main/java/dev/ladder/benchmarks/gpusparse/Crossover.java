package dev.ladder.benchmarks.gpusparse;

import dev.ladder.Context;
import dev.ladder.GpuContext;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.sparse.SparseOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Shows from which sizes the GPU beats the CPU at a whole Newton step, with and without transfers. */
final class Crossover {
    private Crossover() {}

    /** Times each problem alone, and in a batch of the size that goes with it. */
    static void print(Report report, GpuContext gpu, List<Map.Entry<Problem<Float64>, Integer>> problems) {
        List<String> lines = new ArrayList<>();
        try (Context cpu = Context.cpu()) {
            for (Map.Entry<Problem<Float64>, Integer> sized : problems) {
                for (int count : List.of(1, sized.getValue())) {
                    String work = "step " + sized.getKey().describe(count);
                    if (report.wants(work)) {
                        lines.add(line(work, count, race(gpu, cpu, sized.getKey(), count)));
                    }
                }
            }
            if (!lines.isEmpty()) {
                report.text("A step is a refactorization and a refined solve, per matrix, by the wall clock. Transfers"
                        + " are from and to pinned memory, member after member; the CPU has its preferred layout. "
                        + cpu + ".\n\n"
                        + "| Work | GPU, resident | GPU, with transfers | CPU | Speed-up, resident"
                        + " | Speed-up, with transfers |\n|---|---|---|---|---|---|\n" + String.join("\n", lines));
            }
        }
    }

    private static List<Timing> race(GpuContext gpu, Context cpu, Problem<Float64> problem, int count) {
        try (Batch<Float64> onHost = Batch.of(cpu, problem, count);
                Batch<Float64> onCard = Batch.of(gpu, problem, count);
                Ladder<Float64> host = new Ladder<>(onHost, SparseOptions.defaults());
                Ladder<Float64> device = new Ladder<>(onCard, SparseOptions.defaults())) {
            Buffer<Float64> values = pinnedCopy(gpu, onHost.values());
            Buffer<Float64> sides = pinnedCopy(gpu, onHost.sides());
            Buffer<Float64> solutions = pinnedCopy(gpu, onHost.sides());
            Buffer<Float64> x = device.solutions();
            List<Timing> timings = Race.run(List.of(
                    new Candidate("resident", device::reset, () -> step(device, gpu)),
                    Candidate.of("with transfers", () -> {
                        onCard.values().copyFrom(values);
                        x.copyFrom(sides);
                        step(device, gpu);
                        solutions.copyFrom(x);
                    }),
                    new Candidate("CPU", host::reset, () -> step(host, cpu))));
            problem.verify("the GPU", device.solutions());
            problem.verify("the GPU with transfers", solutions);
            problem.verify("the CPU", host.solutions());
            return timings;
        }
    }

    private static void step(Ladder<Float64> ladder, Context context) {
        ladder.refactor();
        ladder.solve();
        context.synchronize();
    }

    private static Buffer<Float64> pinnedCopy(GpuContext gpu, Buffer<Float64> source) {
        Buffer<Float64> pinned = gpu.allocatePinned(source.type(), source.length());
        pinned.copyFrom(source);
        return pinned;
    }

    private static String line(String work, int count, List<Timing> timings) {
        List<String> cells = new ArrayList<>(List.of(work));
        timings.forEach(timing -> cells.add(Report.time(timing.per(count).seconds())));
        timings.subList(0, 2)
                .forEach(gpu -> cells.add(Report.ratio(timings.getLast().seconds() / gpu.seconds())));
        return "| " + String.join(" | ", cells) + " |";
    }
}
