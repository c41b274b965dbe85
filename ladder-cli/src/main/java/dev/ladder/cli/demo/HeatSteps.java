package dev.ladder.cli.demo;

import dev.ladder.Context;
import dev.ladder.banded.BandedFactors;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/** Peaceman-Rachford steps of the heat equation on a square grid with cold edges. */
final class HeatSteps implements Demo {
    private static final int N = 256;
    private static final int STEPS = 100;
    /** Half the time step over the squared grid spacing. */
    private static final double R = 1;

    private static final int WAVES_DOWN = 3;
    private static final int WAVES_ACROSS = 5;

    private final Diagonals implicit = new Diagonals(constant(-R), constant(1 + 2 * R), constant(-R));

    @Override
    public String title() {
        return "Heat: " + STEPS + " ADI steps on a " + N + " x " + N + " grid, by tridiagonal solves along both axes";
    }

    @Override
    public String measure() {
        return "distance from the exact steps";
    }

    @Override
    public double byLadder(Context context, Stopwatch solver) {
        solver.start();
        try (BandedFactors<Float64> factors =
                implicit.on(context, Layout.vector(N)).factor()) {
            solver.stop();
            return run(solver, (u, axis) -> factors.solveInPlace(Buffer.wrap(u).as(Layout.alongAxis(axis, N, N))));
        }
    }

    @Override
    public double byPlainLoop(Stopwatch solver) {
        double[] work = new double[N];
        return run(solver, (u, axis) -> {
            for (int line = 0; line < N; line++) {
                HandLoops.thomas(implicit, 0, N, u, axis == 0 ? line : line * N, axis == 0 ? N : 1, work);
            }
        });
    }

    private static double run(Stopwatch solver, ObjIntConsumer<double[]> solveAlong) {
        double[] u = new double[N * N];
        Arrays.setAll(u, p -> mode(WAVES_DOWN, p / N) * mode(WAVES_ACROSS, p % N));
        // A sine mode keeps its shape, and shrinks by a known factor.
        double decay = Math.pow(decay(WAVES_DOWN) * decay(WAVES_ACROSS), STEPS);
        double[] exact = Arrays.stream(u).map(value -> decay * value).toArray();
        double[][] grids = {u, new double[N * N]};
        for (int half = 0; half < 2 * STEPS; half++) {
            int axis = half % 2;
            explicit(grids[axis], axis == 0 ? 1 : N, grids[1 - axis]);
            solver.start();
            solveAlong.accept(grids[1 - axis], axis);
            solver.stop();
        }
        return Demo.largestDifference(u, exact);
    }

    private static double[] constant(double value) {
        double[] diagonal = new double[N];
        Arrays.fill(diagonal, value);
        return diagonal;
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
