package dev.ladder.examples;

import dev.ladder.Context;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import java.util.Arrays;

/**
 * Prices the right to swap asset 2 for asset 1, both now worth 1, by Douglas's ADI scheme. In log prices x and y,
 *
 * <pre>u_t = s1^2 (u_xx - u_x) / 2 + s2^2 (u_yy - u_y) / 2 + rho s1 s2 u_xy.</pre>
 *
 * <p>Each step solves along both axes of one array, without transposing it.
 */
public record ExchangeOption(double volatility1, double volatility2, double correlation, double years) {
    private static final int POINTS = 201;
    private static final int STEPS = 100;
    private static final double SPACING = 0.012;

    /** Prints a price. */
    public static void main(String[] arguments) {
        System.out.println(new ExchangeOption(0.3, 0.2, 0.4, 1).price());
    }

    /** Returns today's price. */
    public double price() {
        double[] u = new double[POINTS * POINTS];
        Arrays.setAll(u, k -> Math.max(asset(k / POINTS) - asset(k % POINTS), 0));
        double[] change = new double[u.length];
        double[] inX = stencil(volatility1);
        double[] inY = stencil(volatility2);
        double cross = years / STEPS * correlation * volatility1 * volatility2 / (4 * SPACING * SPACING);
        try (Context cpu = Context.cpu();
                BandedFactors<Float64> alongX = implicitHalfStep(cpu, inX);
                BandedFactors<Float64> alongY = implicitHalfStep(cpu, inY)) {
            for (int step = 0; step < STEPS; step++) {
                // The boundary keeps the payoff.
                for (int i = 1; i < POINTS - 1; i++) {
                    for (int k = i * POINTS + 1; k < (i + 1) * POINTS - 1; k++) {
                        change[k] = apply(inX, u, k, POINTS)
                                + apply(inY, u, k, 1)
                                + cross
                                        * (u[k + POINTS + 1]
                                                - u[k + POINTS - 1]
                                                - u[k - POINTS + 1]
                                                + u[k - POINTS - 1]);
                    }
                }
                alongX.solveInPlace(Buffer.wrap(change).as(Layout.alongAxis(0, POINTS, POINTS)));
                alongY.solveInPlace(Buffer.wrap(change).as(Layout.alongAxis(1, POINTS, POINTS)));
                Arrays.setAll(u, k -> u[k] + change[k]);
            }
        }
        return u[u.length / 2];
    }

    private static double asset(int point) {
        return Math.exp((point - (POINTS - 1) / 2.0) * SPACING);
    }

    /** One time step of s^2 (u'' - u') / 2, by central differences. */
    private double[] stencil(double volatility) {
        double weight = years / STEPS * volatility * volatility / (2 * SPACING * SPACING);
        return new double[] {weight * (1 + SPACING / 2), -2 * weight, weight * (1 - SPACING / 2)};
    }

    private static double apply(double[] stencil, double[] u, int k, int stride) {
        return stencil[0] * u[k - stride] + stencil[1] * u[k] + stencil[2] * u[k + stride];
    }

    /** Factors I - stencil / 2 once, for every line of the grid. */
    private static BandedFactors<Float64> implicitHalfStep(Context cpu, double[] stencil) {
        double[][] diagonals = new double[3][POINTS];
        Arrays.fill(diagonals[1], 1);
        Arrays.fill(diagonals[0], 1, POINTS - 1, -stencil[0] / 2);
        Arrays.fill(diagonals[1], 1, POINTS - 1, 1 - stencil[1] / 2);
        Arrays.fill(diagonals[2], 1, POINTS - 1, -stencil[2] / 2);
        return Tridiagonal.batch(
                        cpu,
                        Layout.vector(POINTS),
                        Buffer.wrap(diagonals[0]),
                        Buffer.wrap(diagonals[1]),
                        Buffer.wrap(diagonals[2]))
                .factor();
    }
}
