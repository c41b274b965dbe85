package dev.ladder.cli.demo;

import dev.ladder.Context;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import java.util.Arrays;

/** One Peaceman-Rachford step of the heat equation on a square grid with cold edges. */
final class HeatStep implements Demo {
    private static final int N = 512;
    /** Half the time step over the squared grid spacing. */
    private static final double R = 50;

    private static final int WAVES_DOWN = 3;
    private static final int WAVES_ACROSS = 5;

    @Override
    public String title() {
        return "Heat: an ADI step on a " + N + " x " + N + " grid, by tridiagonal solves along both axes";
    }

    @Override
    public Result run(Context context) {
        double[] before = new double[N * N];
        Arrays.setAll(before, p -> mode(WAVES_DOWN, p / N) * mode(WAVES_ACROSS, p % N));
        double[] halfway = new double[N * N];
        double[] after = new double[N * N];
        Tridiagonal<Float64> implicit = Tridiagonal.of(context, constant(-R), constant(1 + 2 * R), constant(-R));
        String times = Demo.time(() -> {
            explicit(before, 1, halfway);
            implicit.solveInPlace(Buffer.wrap(halfway).as(Layout.alongAxis(0, N, N)));
            explicit(halfway, N, after);
            implicit.solveInPlace(Buffer.wrap(after).as(Layout.alongAxis(1, N, N)));
        });
        // A sine mode keeps its shape, and shrinks by a known factor.
        double decay = decay(WAVES_DOWN) * decay(WAVES_ACROSS);
        double[] exact = Arrays.stream(before).map(u -> decay * u).toArray();
        return new Result(times, "distance from the exact step", Demo.largestDifference(after, exact));
    }

    private static Operand<Float64> constant(double value) {
        double[] diagonal = new double[N];
        Arrays.fill(diagonal, value);
        return Buffer.wrap(diagonal).as(Layout.vector(N));
    }

    /** Computes u + R u'' along the axis whose neighbours are {@code stride} apart. */
    private static void explicit(double[] u, int stride, double[] result) {
        for (int i = 0; i < N; i++) {
            for (int j = 0; j < N; j++) {
                int p = i * N + j;
                int along = stride == 1 ? j : i;
                double neighbours = (along > 0 ? u[p - stride] : 0) + (along < N - 1 ? u[p + stride] : 0);
                result[p] = u[p] + R * (neighbours - 2 * u[p]);
            }
        }
    }

    private static double mode(int waves, int i) {
        return Math.sin(Math.PI * waves * (i + 1) / (N + 1));
    }

    private static double decay(int waves) {
        double eigenvalue = 4 * R * Math.pow(Math.sin(Math.PI * waves / (2 * (N + 1))), 2);
        return (1 - eigenvalue) / (1 + eigenvalue);
    }
}
