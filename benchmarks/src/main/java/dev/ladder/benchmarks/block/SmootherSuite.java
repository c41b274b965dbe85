package dev.ladder.benchmarks.block;

import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.block.BlockFactors;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import java.util.List;
import java.util.Random;

/** The means and covariances of a track in the plane, against the recursion that one would write by hand. */
public final class SmootherSuite implements Suite {
    private static final int SIZE = 4;
    private static final int AREA = SIZE * SIZE;
    private static final double STIFFNESS = 10;

    /** The recursion's unrolled loops take so long to compile that a race would take the compiler for idle. */
    private static final long WARMING_NANOS = 2_500_000_000L;

    private record Estimate(Buffer<Float64> means, Buffer<Float64> covariances) {}

    @Override
    public void run(Report report) {
        report.table(
                "Smoother",
                "One thread, 4 x 4 blocks, default options; time per step for the means and covariances. The hand-written"
                        + " recursion works on flat arrays with a constant block size, and checks nothing.");
        for (int steps : new int[] {1000, 20_000}) {
            String work = "Smoother with covariances, " + steps + " steps";
            if (report.wants(work)) {
                measure(report, work, steps);
            }
        }
    }

    private static void measure(Report report, String work, int steps) {
        // The state is (x, y) and their velocities, and F adds the velocities to the positions.
        double[] f = {1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 1};
        double[] fTransposedF = {1, 0, 1, 0, 0, 1, 0, 1, 1, 0, 2, 0, 0, 1, 0, 2};
        double[] lower = new double[AREA * (steps - 1)];
        double[] diagonal = new double[AREA * steps];
        for (int entry = 0; entry < lower.length; entry++) {
            lower[entry] = -STIFFNESS * f[entry % AREA];
            diagonal[entry] += STIFFNESS * fTransposedF[entry % AREA];
            diagonal[entry + AREA] += entry % AREA % (SIZE + 1) == 0 ? STIFFNESS : 0;
        }
        double[] b = new double[SIZE * steps];
        Random random = new Random(1);
        for (int k = 0; k < steps; k++) {
            for (int i = 0; i < 2; i++) {
                diagonal[AREA * k + i * (SIZE + 1)] += 1;
                b[SIZE * k + i] = random.nextGaussian();
            }
        }
        Estimate[] last = new Estimate[2];
        List<Candidate> candidates = List.of(
                Candidate.of("Ladder", () -> last[0] = byLadder(lower, diagonal, b)),
                Candidate.of("hand-written", () -> last[1] = byHand(lower, diagonal, b)));
        for (long start = System.nanoTime(); System.nanoTime() - start < WARMING_NANOS; ) {
            candidates.forEach(candidate -> candidate.call().run());
        }
        report.row(
                work,
                Race.run(candidates).stream().map(timing -> timing.per(steps)).toList());
        Samples.requireClose("means", last[0].means(), last[1].means(), 1000);
        Samples.requireClose("covariances", last[0].covariances(), last[1].covariances(), 1000);
    }

    private static Estimate byLadder(double[] lower, double[] diagonal, double[] b) {
        try (BlockFactors<Float64> factors =
                BlockTridiagonal.positiveDefinite(SIZE, lower, diagonal).factor()) {
            return new Estimate(Buffer.wrap(factors.solve(b)), factors.inverseDiagonalBlocks());
        }
    }

    /** Forwards, W(k) = (B(k) - G(k - 1) A(k - 1)')^-1 and G(k) = A(k) W(k). Backwards, Z(k) = W(k) + G(k)' Z(k + 1) G(k). */
    private static Estimate byHand(double[] lower, double[] diagonal, double[] b) {
        int steps = b.length / SIZE;
        double[] z = diagonal.clone();
        double[] gains = new double[lower.length];
        double[] y = b.clone();
        double[] x = new double[b.length];
        for (int k = 0; k < steps; k++) {
            invert(z, AREA * k);
            if (k < steps - 1) {
                eliminate(lower, z, gains, y, k);
            }
        }
        double[] product = new double[AREA];
        for (int k = steps - 1; k >= 0; k--) {
            for (int i = 0; i < SIZE; i++) {
                x[SIZE * k + i] = dot(z, AREA * k + SIZE * i, 1, y, SIZE * k, 1)
                        - (k < steps - 1 ? dot(gains, AREA * k + SIZE * i, 1, x, SIZE * (k + 1), 1) : 0);
            }
            if (k < steps - 1) {
                propagate(z, gains, product, AREA * k);
            }
        }
        return new Estimate(Buffer.wrap(x), Buffer.wrap(z));
    }

    private static void eliminate(double[] lower, double[] z, double[] gains, double[] y, int k) {
        int at = AREA * k;
        for (int i = 0; i < SIZE; i++) {
            for (int j = 0; j < SIZE; j++) {
                gains[at + i + SIZE * j] = dot(lower, at + i, SIZE, z, at + SIZE * j, 1);
            }
            for (int j = 0; j < SIZE; j++) {
                z[at + AREA + i + SIZE * j] -= dot(gains, at + i, SIZE, lower, at + j, SIZE);
            }
            y[SIZE * (k + 1) + i] -= dot(gains, at + i, SIZE, y, SIZE * k, 1);
        }
    }

    private static void propagate(double[] z, double[] gains, double[] product, int at) {
        for (int j = 0; j < SIZE; j++) {
            for (int i = 0; i < SIZE; i++) {
                product[i + SIZE * j] = dot(z, at + AREA + i, SIZE, gains, at + SIZE * j, 1);
            }
            for (int i = 0; i < SIZE; i++) {
                z[at + i + SIZE * j] += dot(gains, at + SIZE * i, 1, product, SIZE * j, 1);
            }
        }
    }

    private static double dot(double[] u, int uAt, int uStep, double[] v, int vAt, int vStep) {
        double sum = 0;
        for (int p = 0; p < SIZE; p++) {
            sum += u[uAt + p * uStep] * v[vAt + p * vStep];
        }
        return sum;
    }

    /** Gauss-Jordan elimination in place, without exchanges. */
    private static void invert(double[] a, int at) {
        for (int p = 0; p < SIZE; p++) {
            int column = at + SIZE * p;
            double reciprocal = 1 / a[column + p];
            a[column + p] = 1;
            for (int i = 0; i < SIZE; i++) {
                a[column + i] *= reciprocal;
            }
            for (int j = 0; j < SIZE; j++) {
                if (j != p) {
                    double multiplier = a[at + SIZE * j + p];
                    a[at + SIZE * j + p] = 0;
                    for (int i = 0; i < SIZE; i++) {
                        a[at + SIZE * j + i] -= multiplier * a[column + i];
                    }
                }
            }
        }
    }
}
