package dev.ladder.examples;

import dev.ladder.banded.BandedStep;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.data.Float64;
import dev.ladder.data.Grid;

/**
 * Prices the right to swap asset 2 for asset 1, both now worth 1. In terms of two independent Brownian motions x and y,
 * with the option's life as the unit of time, the value follows u_t = (u_xx + u_yy) / 2. An ADI step is then a
 * Crank-Nicolson step along each axis of the grid.
 */
public record ExchangeOption(double volatility1, double volatility2, double correlation, double years) {
    private static final int POINTS = 201;
    private static final int STEPS = 100;

    /** The grid ends six standard deviations out, where the value no longer matters. */
    private static final double SPACING = 0.06;

    /** Prints a price. */
    public static void main(String[] arguments) {
        System.out.println(new ExchangeOption(0.3, 0.2, 0.4, 1).price());
    }

    /** Returns today's price. */
    public double price() {
        double[][] u = new double[POINTS][POINTS];
        for (int i = 0; i < POINTS; i++) {
            for (int j = 0; j < POINTS; j++) {
                double x = (i - (POINTS - 1) / 2.0) * SPACING;
                double y = (j - (POINTS - 1) / 2.0) * SPACING;
                double second = correlation * x + Math.sqrt(1 - correlation * correlation) * y;
                u[i][j] = Math.max(asset(volatility1, x) - asset(volatility2, second), 0);
            }
        }
        double r = 1 / (4 * STEPS * SPACING * SPACING);
        BandedStep<Float64> crankNicolson = BandedStep.of(
                Tridiagonal.constant(POINTS, -r, 1 + 2 * r, -r), Tridiagonal.constant(POINTS, r, 1 - 2 * r, r));
        Grid<Float64> grid = Grid.of(u);
        for (int step = 0; step < STEPS; step++) {
            crankNicolson.advance(grid.alongAxis(0), 1);
            crankNicolson.advance(grid.alongAxis(1), 1);
        }
        return u[POINTS / 2][POINTS / 2];
    }

    /** Returns an asset's worth at the end, given its Brownian motion's. */
    private double asset(double volatility, double motion) {
        double deviation = volatility * Math.sqrt(years);
        return Math.exp(deviation * (motion - deviation / 2));
    }
}
