package dev.ladder.benchmarks.banded;

import dev.ladder.Context;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.HostFloor;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import java.util.List;

/** Dominant periodic systems in double. LAPACK has no routine for them, so the peer is a hand loop without checks. */
final class PeriodicRows {
    private final double[] lower;
    private final double[] diagonal;
    private final double[] upper;
    private final double[] ratios;
    private final double[] spike;

    private PeriodicRows(Workload<Float64> work) {
        this.lower = work.diagonals().get(0).toDoubleArray();
        this.diagonal = work.diagonals().get(1).toDoubleArray();
        this.upper = work.diagonals().get(2).toDoubleArray();
        this.ratios = new double[work.order()];
        this.spike = new double[work.order()];
    }

    static void run(Report report, Context context, int order) {
        row(report, context, "Periodic, 4096 systems, strided", order, 4096);
        row(report, context, "One periodic system of 2^22", 1 << 22, 1);
    }

    private static void row(Report report, Context context, String what, int order, int count) {
        String name = what + ", " + ElementType.FLOAT64;
        if (!report.wants(name)) {
            return;
        }
        Workload<Float64> work = Workload.of(ElementType.FLOAT64, 3, order, count, 1);
        Workload.Entry<Float64> ours = work.strided(context, matrix -> ((Tridiagonal<Float64>) matrix).periodic());
        PeriodicRows loop = new PeriodicRows(work);
        double[] x = new double[order * count];
        Candidate theirs = new Candidate("hand loop", () -> Buffer.wrap(x).copyFrom(work.b()), () -> {
            for (int member = 0; member < count; member++) {
                loop.solve(x, member * order);
            }
        });
        HostFloor.Raced raced = HostFloor.race(List.of(ours.candidate(), theirs));
        Samples.requireClose(name, ours.answer(), Buffer.wrap(x), 32);
        report.row(
                name,
                raced.timings().stream().map(timing -> timing.per(x.length)).toList(),
                raced.floor().seconds(work.bytes()) / x.length);
    }

    /** Thomas's algorithm on all rows but the last, for x and for the last column at once. */
    private void solve(double[] x, int start) {
        int last = ratios.length - 1;
        double c = 0;
        double y = 0;
        double v = 1;
        for (int i = 0; i < last; i++) {
            double l = lower[start + i];
            double inverse = 1 / (diagonal[start + i] - l * c);
            c = upper[start + i] * inverse;
            y = (x[start + i] - l * y) * inverse;
            v = -l * inverse * v;
            ratios[i] = c;
            x[start + i] = y;
            spike[i] = v;
        }
        y = 0;
        v = 1;
        for (int i = last - 1; i >= 0; i--) {
            y = x[start + i] - ratios[i] * y;
            v = spike[i] - ratios[i] * v;
            x[start + i] = y;
            spike[i] = v;
        }
        int end = start + last;
        double z = (x[end] - lower[end] * x[end - 1] - upper[end] * y)
                / (diagonal[end] + lower[end] * spike[last - 1] + upper[end] * v);
        for (int i = 0; i < last; i++) {
            x[start + i] += z * spike[i];
        }
        x[end] = z;
    }
}
