package dev.ladder.benchmarks.cold;

import dev.ladder.Context;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.benchmarks.sparse.FirstSteps;
import dev.ladder.benchmarks.steps.Pricings;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.cli.demo.Diagonals;
import dev.ladder.cli.demo.HandLoops;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import java.io.IOException;

/** A user's job, done once in this JVM by Ladder or by its peer. Nothing before the clock starts warms either up. */
public final class Job {
    private final boolean ladder;
    private final int steps;
    private long start;

    private Job(boolean ladder, int steps) {
        this.ladder = ladder;
        this.steps = steps;
    }

    /** Takes the job's name, "ladder" or "peer", and the steps. Prints the nanoseconds and a checksum of the result. */
    public static void main(String[] arguments) throws IOException {
        Job job = new Job(arguments[1].equals("ladder"), Integer.parseInt(arguments[2]));
        double[] x = switch (arguments[0]) {
            case "single" -> job.single(1000);
            case "adi" -> job.adi(256);
            case "strided" -> job.batch(200, 2000);
            case "pricings" -> job.pricings();
            case "periodic" -> job.periodic(128);
            case "smoother" -> job.smoother(10_000);
            default -> job.newton(arguments[0]);
        };
        long nanos = System.nanoTime() - job.start;
        double checksum = 0;
        for (int i = 0; i < x.length; i++) {
            checksum += (1 + i % 7) * Math.abs(x[i]);
        }
        System.out.println(nanos + " " + checksum);
    }

    /** Returns a right-hand side, and starts the clock. */
    private double[] begin(int length) {
        double[] b = new double[length];
        for (int i = 0; i < length; i++) {
            b[i] = 1 + 0.1 * (i % 13);
        }
        start = System.nanoTime();
        return b;
    }

    private double[] single(int m) {
        Diagonals a = Problems.diffusion(m);
        double[] b = begin(m);
        double[] x = b;
        for (int step = 0; step < steps; step++) {
            if (ladder) {
                x = Tridiagonal.of(a.lower(), a.diagonal(), a.upper()).solve(b);
            } else {
                x = b.clone();
                HandLoops.thomas(a, 0, m, x, 0, 1, new double[m]);
            }
        }
        return x;
    }

    private double[] adi(int n) {
        Diagonals a = Problems.diffusion(n);
        double[] u = begin(n * n);
        if (ladder) {
            try (Context context = Context.cpu(1)) {
                sweep(a.on(context, Layout.vector(n)).factor(), u, n, n);
            }
            return u;
        }
        double[] work = new double[n];
        for (int step = 0; step < steps; step++) {
            for (int line = 0; line < n; line++) {
                HandLoops.thomas(a, 0, n, u, line, n, work);
            }
            for (int line = 0; line < n; line++) {
                HandLoops.thomas(a, 0, n, u, line * n, 1, work);
            }
        }
        return u;
    }

    private double[] periodic(int n) {
        Diagonals a = Problems.diffusion(n);
        double[] u = begin(n * n * n);
        if (ladder) {
            try (Context context = Context.cpu(1)) {
                sweep(a.on(context, Layout.vector(n)).periodic().factor(), u, n, n, n);
            }
            return u;
        }
        HandLoops.Periodic matrix = new HandLoops.Periodic(a);
        for (int step = 0; step < steps; step++) {
            for (int stride = n * n; stride > 0; stride /= n) {
                for (int line = 0; line < n * n; line++) {
                    matrix.solve(u, line / stride * stride * n + line % stride, stride);
                }
            }
        }
        return u;
    }

    private void sweep(BandedFactors<Float64> factors, double[] u, int... shape) {
        for (int step = 0; step < steps; step++) {
            for (int axis = 0; axis < shape.length; axis++) {
                factors.solveInPlace(Buffer.wrap(u).as(Layout.alongAxis(axis, shape)));
            }
        }
    }

    /** Each step solves for the step before's solution. */
    private double[] batch(int m, int count) {
        Diagonals a = Problems.diffusion(m * count);
        double[] x = begin(m * count);
        if (ladder) {
            try (Context context = Context.cpu(1)) {
                Tridiagonal<Float64> matrices = a.on(context, Layout.strided(m, count));
                for (int step = 0; step < steps; step++) {
                    matrices.solveInPlace(x);
                }
            }
            return x;
        }
        double[] work = new double[m];
        for (int step = 0; step < steps; step++) {
            for (int system = 0; system < count; system++) {
                HandLoops.thomas(a, system * m, m, x, system * m, 1, work);
            }
        }
        return x;
    }

    private double[] pricings() {
        Pricings job = new Pricings(steps);
        double[] values = job.payoffs();
        start = System.nanoTime();
        if (!ladder) {
            job.byHand(values);
            return values;
        }
        try (Context context = Context.cpu(1)) {
            job.byLadder(context, values);
        }
        return values;
    }

    private double[] smoother(int blocks) {
        Diagonals a = Problems.smoother(blocks);
        double[] b = begin(4 * blocks);
        double[] x = b;
        for (int step = 0; step < steps; step++) {
            x = ladder
                    ? BlockTridiagonal.of(4, a.lower(), a.diagonal(), a.upper()).solve(b)
                    : HandLoops.blockThomas(4, a, b);
        }
        return x;
    }

    private double[] newton(String matrix) throws IOException {
        FirstSteps job = new FirstSteps(matrix);
        start = System.nanoTime();
        return ladder ? job.byLadder(steps) : job.byKlu(steps);
    }
}
