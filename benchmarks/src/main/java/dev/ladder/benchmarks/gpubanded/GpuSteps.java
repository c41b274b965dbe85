package dev.ladder.benchmarks.gpubanded;

import dev.ladder.BatchStatus;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.BandedStep;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Card;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import java.util.Arrays;
import java.util.List;

/** Crank-Nicolson steps of diffusion on rings. A call with a status takes a product and a solve in turn. */
final class GpuSteps {
    private static final double RATE = 0.01;
    private static final int EDGE = 256;

    private GpuSteps() {}

    static void run(Report report, Card card) {
        report.table("GPU steps", card + "; double, data resident, one periodic A and B for all lines.");
        row(report, card, "100 steps, m = 200, 5000 strided", Layout.strided(200, 5000), 100);
        for (int axis = 0; axis < 3; axis++) {
            row(report, card, "one step, axis " + axis + " of 256^3", Layout.alongAxis(axis, EDGE, EDGE, EDGE), 1);
        }
    }

    /** Signs that alternate along a line are an eigenvector of both matrices. */
    private static void row(Report report, Card card, String name, Layout layout, int steps) {
        if (!report.wants(name)) {
            return;
        }
        double[] signs = new double[2 * (int) layout.increment()];
        Arrays.setAll(signs, at -> at < layout.increment() ? 1 : -1);
        double decay = Math.pow((1 - 4 * RATE) / (1 + 4 * RATE), steps);
        try (Buffer<Float64> start = card.repeat(Buffer.wrap(signs), layout.requiredLength());
                Buffer<Float64> x = card.context().copyOf(start);
                BatchStatus status = card.context().newStatus(1)) {
            BandedStep<Float64> step = BandedStep.of(half(card, layout, -RATE), half(card, layout, RATE));
            Operand<Float64> lines = x.as(layout);
            Runnable restore = () -> x.copyFrom(start);
            List<Candidate> candidates = List.of(
                    new Candidate("Ladder", restore, () -> step.advance(lines, steps)),
                    new Candidate("with a status", restore, () -> step.advance(lines, steps, status)));
            for (Candidate candidate : candidates) {
                restore.run();
                candidate.call().run();
                double[] end = x.toDoubleArray();
                for (int at = 0; at < end.length; at++) {
                    if (!(Math.abs(end[at] - decay * signs[at % signs.length]) < 1e-13)) {
                        throw new IllegalStateException(name + ": " + candidate.name() + " is wrong at " + at);
                    }
                }
            }
            report.row(name, card.race(candidates), card.floorSeconds(2.0 * x.length() * Double.BYTES));
        }
    }

    private static BandedMatrix<Float64> half(Card card, Layout layout, double rate) {
        return Tridiagonal.constant(card.context(), layout.rows(), rate, 1 - 2 * rate, rate)
                .periodic();
    }
}
