package dev.ladder.benchmarks.banded;

import dev.ladder.Context;
import dev.ladder.banded.BandedFactors;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Solves with the factors of one short system, against hand loops that store their reciprocals too. */
final class FactoredCall {
    private static final int ORDER = 200;
    private static final int CALLS = 16;

    private final double[] lower;
    private final double[] diagonal;
    private final double[] upper;

    /** The hand loops' factors: 1 / p, and the entries beside the diagonal over p. */
    private final double[] reciprocals = new double[ORDER];

    private final double[] lowerRatios = new double[ORDER];
    private final double[] upperRatios = new double[ORDER];
    private final double[][] b = new double[CALLS][];
    private final List<Candidate> candidates = new ArrayList<>();
    private final List<Buffer<Float64>> solutions = new ArrayList<>();

    private FactoredCall(double[] lower, double[] diagonal, double[] upper) {
        this.lower = lower;
        this.diagonal = diagonal;
        this.upper = upper;
        for (int i = 0; i < ORDER; i++) {
            reciprocals[i] = 1 / (diagonal[i] - (i == 0 ? 0 : lower[i] * upperRatios[i - 1]));
            lowerRatios[i] = lower[i] * reciprocals[i];
            upperRatios[i] = upper[i] * reciprocals[i];
        }
        Random random = new Random(1);
        Arrays.setAll(b, _ -> random.doubles(ORDER, -1, 1).toArray());
    }

    static void run(Report report) {
        report.table(
                "One factored system",
                "Time per solve in place, at order " + ORDER + ". Diffusion has the rows (-r, 1 + 2 r, -r). The hand"
                        + " loops check nothing.");
        List<Buffer<Float64>> random =
                Workload.of(ElementType.FLOAT64, 3, ORDER, 1, 1).diagonals();
        new FactoredCall(
                        random.get(0).toDoubleArray(),
                        random.get(1).toDoubleArray(),
                        random.get(2).toDoubleArray())
                .measure(report, "dominant");
        for (int r : new int[] {1, 25}) {
            new FactoredCall(filled(-r), filled(1 + 2 * r), filled(-r)).measure(report, "diffusion with r = " + r);
        }
    }

    private static double[] filled(double value) {
        double[] array = new double[ORDER];
        Arrays.fill(array, value);
        return array;
    }

    private void measure(Report report, String matrix) {
        String work = "One factored system of " + ORDER + ", " + matrix;
        if (!report.wants(work)) {
            return;
        }
        try (Context context = Context.cpu(1);
                BandedFactors<Float64> onArrays =
                        Tridiagonal.of(lower, diagonal, upper).factor();
                BandedFactors<Float64> onBuffers = Tridiagonal.batch(
                                context,
                                Layout.vector(ORDER),
                                Buffer.wrap(lower),
                                Buffer.wrap(diagonal),
                                Buffer.wrap(upper))
                        .factor()) {
            add("Ladder", x -> () -> Arrays.asList(x).forEach(onArrays::solveInPlace));
            add("Ladder", x -> {
                List<Buffer<Float64>> buffers =
                        Arrays.stream(x).map(Buffer::wrap).toList();
                return () -> buffers.forEach(onBuffers::solveInPlace);
            });
            add("hand loop", x -> () -> Arrays.asList(x).forEach(this::substitute));
            add("hand loop with fma", x -> () -> Arrays.asList(x).forEach(this::substituteFused));
            List<Timing> timings = Race.run(candidates).stream()
                    .map(timing -> timing.per(CALLS))
                    .toList();
            solutions.forEach(x -> Samples.requireClose(work, x, solutions.getLast(), 64));
            report.row(work + ", arrays", List.of(timings.get(0), timings.get(2), timings.get(3)));
            report.row(work + ", buffers", timings.subList(1, 4));
        }
    }

    private void add(String name, Function<double[][], Runnable> solver) {
        double[][] x = new double[CALLS][ORDER];
        solutions.add(Buffer.wrap(x[CALLS - 1]));
        Runnable reset = () -> {
            for (int call = 0; call < CALLS; call++) {
                System.arraycopy(b[call], 0, x[call], 0, ORDER);
            }
        };
        candidates.add(new Candidate(name, reset, solver.apply(x)));
    }

    private void substitute(double[] x) {
        double last = 0;
        for (int i = 0; i < ORDER; i++) {
            last = x[i] * reciprocals[i] - lowerRatios[i] * last;
            x[i] = last;
        }
        for (int i = ORDER - 2; i >= 0; i--) {
            last = x[i] - upperRatios[i] * last;
            x[i] = last;
        }
    }

    /** One fused operation a row is the least latency that a sweep in order can have. */
    private void substituteFused(double[] x) {
        double last = 0;
        for (int i = 0; i < ORDER; i++) {
            last = Math.fma(-lowerRatios[i], last, x[i] * reciprocals[i]);
            x[i] = last;
        }
        for (int i = ORDER - 2; i >= 0; i--) {
            last = Math.fma(-upperRatios[i], last, x[i]);
            x[i] = last;
        }
    }
}
