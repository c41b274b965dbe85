package dev.ladder.benchmarks.gpubanded;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.GpuContext;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Placements;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Operand;
import java.util.List;
import java.util.SplittableRandom;

/** Finds the batch sizes from which the GPU beats the CPU, with the data resident and with transfers both ways. */
final class Crossover {
    private static final String NAME = "transfers and crossover";
    private static final int ORDER = 512;
    private static final List<Integer> COUNTS = List.of(1, 8, 64, 512, 4096, 32_768);

    private Crossover() {}

    static void run(Report report, GpuContext gpu) {
        if (!report.wants(NAME)) {
            return;
        }
        try (Context cpu = Context.cpu()) {
            List<Placements> rows =
                    COUNTS.stream().map(count -> measure(cpu, gpu, count)).toList();
            report.text("### GPU banded, " + NAME + "\n\nStrided batches of dominant systems of order " + ORDER
                    + ", pivoted, in double, by the wall clock. Transfers are of the diagonals and both ways of x, from"
                    + " pinned memory. " + cpu + "; " + gpu + ".\n\n" + Placements.table(rows));
        }
    }

    private static Placements measure(Context cpu, GpuContext gpu, int count) {
        Work work = new Work(Work.Form.TRIDIAGONAL, Work.Arrangement.STRIDED, Work.Matrix.DOMINANT, ORDER, count);
        int length = work.unknowns();
        SplittableRandom random = new SplittableRandom(count);
        // The three diagonals, then x.
        Buffer<Float64> host =
                Samples.of(ElementType.FLOAT64, 4 * length, i -> (i / length == 1 ? 4 : 0) + random.nextDouble(-1, 1));
        Buffer<Float64> sides = cpu.copyOf(part(host, 3));
        try (Buffer<Float64> pinned = gpu.allocatePinned(ElementType.FLOAT64, host.length());
                Buffer<Float64> device = gpu.copyOf(host);
                Buffer<Float64> deviceSides = gpu.copyOf(sides);
                BatchStatus cpuStatus = cpu.newStatus(count);
                BatchStatus gpuStatus = gpu.newStatus(count)) {
            pinned.copyFrom(host);
            Runnable onCpu = solver(cpu, work, host, cpuStatus);
            Runnable onGpu = solver(gpu, work, device, gpuStatus);
            Runnable restoreResident = () -> {
                part(device, 3).copyFrom(deviceSides);
                gpu.synchronize();
            };
            Runnable resident = () -> {
                onGpu.run();
                gpu.synchronize();
            };
            Runnable transferred = () -> {
                device.copyFrom(pinned);
                onGpu.run();
                part(pinned, 3).copyFrom(part(device, 3));
            };
            List<Timing> timings = Race.run(List.of(
                    new Candidate("CPU", () -> part(host, 3).copyFrom(sides), onCpu),
                    new Candidate("resident", restoreResident, resident),
                    new Candidate("transferred", () -> part(pinned, 3).copyFrom(sides), transferred)));
            Samples.requireClose(work.toString(), part(pinned, 3), part(host, 3), 16);
            return Placements.of(count, timings);
        }
    }

    private static Runnable solver(Context context, Work work, Buffer<Float64> parts, BatchStatus status) {
        BandedMatrix<Float64> matrix = work.matrixIn(context, List.of(part(parts, 0), part(parts, 1), part(parts, 2)));
        Operand<Float64> x = part(parts, 3).as(work.sideLayout());
        return () -> matrix.solveInPlace(x, status);
    }

    private static Buffer<Float64> part(Buffer<Float64> parts, int index) {
        return parts.slice(index * parts.length() / 4, parts.length() / 4);
    }
}
