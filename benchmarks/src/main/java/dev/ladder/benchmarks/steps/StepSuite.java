package dev.ladder.benchmarks.steps;

import dev.ladder.Context;
import dev.ladder.banded.BandedStep;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Grid;
import dev.ladder.data.Layout;
import java.util.List;
import java.util.Random;

/** Fused steps against hand loops, which neither pivot nor check. */
public final class StepSuite implements Suite {
    private static final int STEPS = 100;
    private static final int N = 128;

    @Override
    public void run(Report report) {
        report.table("Whole steps", "One thread, default options; time per unknown and step.");
        try (Context context = Context.cpu(1)) {
            price(report, context);
            sweep(report, context, false);
            sweep(report, context, true);
            sweepNested(report, context, false);
            sweepNested(report, context, true);
        }
    }

    private static void price(Report report, Context context) {
        String work = "5,000 pricings, 200 nodes, 100 steps";
        if (!report.wants(work)) {
            return;
        }
        Pricings job = new Pricings(STEPS);
        double[][] values = new double[2][];
        List<Candidate> candidates = List.of(
                new Candidate("Ladder", () -> values[0] = job.payoffs(), () -> job.byLadder(context, values[0])),
                new Candidate("loop over 40", () -> values[1] = job.payoffs(), () -> job.byHand(values[1])));
        row(report, work, candidates, STEPS * job.payoffs().length);
        Samples.requireClose(work, Buffer.wrap(values[0]), Buffer.wrap(values[1]), 1e5);
    }

    private static void sweep(Report report, Context context, boolean compact) {
        String work = (compact ? "Periodic compact derivative" : "ADI") + ", three axes of 128^3, flat";
        if (!report.wants(work)) {
            return;
        }
        LineScheme scheme = new LineScheme(N, compact);
        BandedStep<Float64> step = scheme.step(context);
        double[] f = new Random(1).doubles(N * N * N).toArray();
        double[] ours = f.clone();
        double[] theirs = f.clone();
        Runnable byLadder = () -> {
            for (int axis = 0; axis < 3; axis++) {
                Layout lines = Layout.alongAxis(axis, N, N, N);
                if (compact) {
                    step.apply(Buffer.wrap(f).as(lines), Buffer.wrap(ours).as(lines));
                } else {
                    step.advance(Buffer.wrap(ours).as(lines), 1);
                }
            }
        };
        Runnable byHand = () -> {
            for (int stride = N * N; stride > 0; stride /= N) {
                for (int line = 0; line < N * N; line++) {
                    scheme.byHand(compact ? f : theirs, theirs, line / stride * stride * N + line % stride, stride);
                }
            }
        };
        List<Candidate> candidates = List.of(
                new Candidate("Ladder", () -> System.arraycopy(f, 0, ours, 0, f.length), byLadder),
                new Candidate("line by line", () -> System.arraycopy(f, 0, theirs, 0, f.length), byHand));
        row(report, work, candidates, 3 * f.length);
        Samples.requireClose(work, Buffer.wrap(ours), Buffer.wrap(theirs), 100);
    }

    private static void sweepNested(Report report, Context context, boolean compact) {
        String work = (compact ? "Periodic compact derivative" : "ADI") + ", three axes of 128^3, double[][][]";
        if (!report.wants(work)) {
            return;
        }
        LineScheme scheme = new LineScheme(N, compact);
        BandedStep<Float64> step = scheme.step(context);
        double[][][] f = new double[N][N][N];
        double[][][] theirs = new double[N][N][N];
        Grid<Float64> given = Grid.of(f);
        Grid<Float64> ours = Grid.of(new double[N][N][N]);
        Buffer<Float64> reference = Grid.of(theirs).buffer();
        Buffer<Float64> start = Buffer.wrap(new Random(1).doubles(N * N * N).toArray());
        given.buffer().copyFrom(start);
        Runnable byLadder = () -> {
            for (int axis = 0; axis < 3; axis++) {
                if (compact) {
                    step.apply(given.alongAxis(axis), ours.alongAxis(axis));
                } else {
                    step.advance(ours.alongAxis(axis), 1);
                }
            }
        };
        Runnable byHand = () -> {
            for (int axis = 0; axis < 3; axis++) {
                scheme.byHand(compact ? f : theirs, theirs, axis);
            }
        };
        List<Candidate> candidates = List.of(
                new Candidate("Ladder", () -> ours.buffer().copyFrom(start), byLadder),
                new Candidate("line by line", () -> reference.copyFrom(start), byHand));
        row(report, work, candidates, 3 * N * N * N);
        Samples.requireClose(work, ours.buffer(), reference, 100);
    }

    private static void row(Report report, String work, List<Candidate> candidates, int unknowns) {
        report.row(
                work,
                Race.run(candidates).stream()
                        .map(timing -> timing.per(unknowns))
                        .toList());
    }
}
