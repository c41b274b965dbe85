package dev.ladder.benchmarks.banded;

import dev.ladder.Context;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import java.util.List;

/** The everyday one-liner at order 16, against the Thomas loop that a user would write instead. */
final class SmallCall {
    private static final int ORDER = 16;
    private static final int CALLS = 256;
    /** Both candidates allocate, and would time the kernel's page faults until the heap has been used once. */
    private static final int HEAP_WARMING_ROUNDS = 5000;

    private SmallCall() {}

    static void run(Report report) {
        String name = "One call at order " + ORDER + " on plain arrays, pivoted, float64";
        if (!report.wants(name)) {
            return;
        }
        Workload<Float64> work = Workload.of(ElementType.FLOAT64, 3, ORDER, 1, 1);
        double[] lower = work.diagonals().get(0).toDoubleArray();
        double[] diagonal = work.diagonals().get(1).toDoubleArray();
        double[] upper = work.diagonals().get(2).toDoubleArray();
        double[] b = work.b().toDoubleArray();
        double[][] ours = new double[CALLS][];
        double[][] theirs = new double[CALLS][];
        double[] x = new double[ORDER];
        Buffer<Float64> buffer = Buffer.wrap(x);
        Context context = Context.cpu(1);
        Tridiagonal<Float64> onBuffers = Tridiagonal.batch(
                context, Layout.vector(ORDER), Buffer.wrap(lower), Buffer.wrap(diagonal), Buffer.wrap(upper));
        List<Candidate> candidates = List.of(
                Candidate.of("Ladder", () -> {
                    for (int call = 0; call < CALLS; call++) {
                        ours[call] = Tridiagonal.of(lower, diagonal, upper).solve(b);
                    }
                }),
                Candidate.of("Ladder", () -> {
                    for (int call = 0; call < CALLS; call++) {
                        System.arraycopy(b, 0, x, 0, ORDER);
                        onBuffers.solveInPlace(buffer);
                    }
                }),
                Candidate.of("Thomas loop", () -> {
                    for (int call = 0; call < CALLS; call++) {
                        theirs[call] = thomas(lower, diagonal, upper, b);
                    }
                }));
        for (int round = 0; round < HEAP_WARMING_ROUNDS; round++) {
            candidates.forEach(candidate -> candidate.call().run());
        }
        List<Timing> timings =
                Race.run(candidates).stream().map(timing -> timing.per(CALLS)).toList();
        context.close();
        Samples.requireClose(name, buffer, Buffer.wrap(theirs[0]), 8);
        Samples.requireClose(name, Buffer.wrap(ours[0]), Buffer.wrap(theirs[0]), 8);
        report.table("One small tridiagonal system", "Time per call, which leaves b as it is.");
        report.row(name, List.of(timings.getFirst(), timings.getLast()));
        report.row(name.replace("plain arrays", "buffers"), timings.subList(1, 3));
    }

    private static double[] thomas(double[] lower, double[] diagonal, double[] upper, double[] b) {
        int order = b.length;
        double[] ratios = new double[order];
        double[] x = new double[order];
        ratios[0] = upper[0] / diagonal[0];
        x[0] = b[0] / diagonal[0];
        for (int i = 1; i < order; i++) {
            double pivot = diagonal[i] - lower[i] * ratios[i - 1];
            ratios[i] = upper[i] / pivot;
            x[i] = (b[i] - lower[i] * x[i - 1]) / pivot;
        }
        for (int i = order - 2; i >= 0; i--) {
            x[i] -= ratios[i] * x[i + 1];
        }
        return x;
    }
}
