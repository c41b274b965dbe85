package dev.ladder.benchmarks.steps;

import dev.ladder.Context;
import dev.ladder.banded.BandedStep;
import dev.ladder.cli.demo.Diagonals;
import dev.ladder.data.Layout;

/** European puts, each with a volatility of its own, by Crank-Nicolson steps of the Black-Scholes equation. */
public final class Pricings {
    private static final int NODES = 200;
    private static final int OPTIONS = 5000;
    private static final int CHUNK = 40;
    private static final double RATE = 0.03;

    private final Layout layout = Layout.interleaved(NODES, OPTIONS);
    private final int steps;
    private final Diagonals implicit = zeros();
    private final Diagonals explicit = zeros();
    private final double[] payoffs = new double[NODES * OPTIONS];

    public Pricings(int steps) {
        this.steps = steps;
        for (int option = 0; option < OPTIONS; option++) {
            double volatility = 0.1 + 0.4 * option / OPTIONS;
            for (int node = 0; node < NODES; node++) {
                int at = node * OPTIONS + option;
                // At the highest price the value is only discounted.
                double spot = node < NODES - 1 ? node : 0;
                double diffusion = volatility * volatility * spot * spot / (4 * steps);
                double drift = RATE * spot / (4 * steps);
                double decay = 2 * diffusion + RATE / (2 * steps);
                explicit.lower()[at] = diffusion - drift;
                explicit.diagonal()[at] = 1 - decay;
                explicit.upper()[at] = diffusion + drift;
                implicit.lower()[at] = drift - diffusion;
                implicit.diagonal()[at] = 1 + decay;
                implicit.upper()[at] = -diffusion - drift;
                payoffs[at] = Math.max(50 + option % 20 - node, 0);
            }
        }
    }

    private static Diagonals zeros() {
        return new Diagonals(new double[NODES * OPTIONS], new double[NODES * OPTIONS], new double[NODES * OPTIONS]);
    }

    public double[] payoffs() {
        return payoffs.clone();
    }

    public void byLadder(Context context, double[] values) {
        BandedStep.of(implicit.on(context, layout), explicit.on(context, layout))
                .advance(values, steps);
    }

    /** Takes 40 options at a time through all steps, with stored reciprocals, in loops that the JIT compiler vectorizes. */
    public void byHand(double[] values) {
        // The inputs in this order, and then the forward sweep's y, each between two rows of zeros.
        double[][][] rows = new double[8][NODES + 2][CHUNK];
        double[][] inputs = {
            explicit.lower(),
            explicit.diagonal(),
            explicit.upper(),
            implicit.lower(),
            implicit.diagonal(),
            implicit.upper(),
            values
        };
        for (int first = 0; first < OPTIONS; first += CHUNK) {
            for (int i = 1; i <= NODES; i++) {
                for (int k = 0; k < inputs.length; k++) {
                    System.arraycopy(inputs[k], (i - 1) * OPTIONS + first, rows[k][i], 0, CHUNK);
                }
                factorRow(rows[3][i], rows[4][i], rows[5][i], rows[5][i - 1]);
            }
            for (int step = 0; step < steps; step++) {
                sweep(rows);
            }
            for (int i = 1; i <= NODES; i++) {
                System.arraycopy(rows[6][i], 0, values, (i - 1) * OPTIONS + first, CHUNK);
            }
        }
    }

    private static void factorRow(double[] lower, double[] inverse, double[] upper, double[] upperAbove) {
        for (int k = 0; k < CHUNK; k++) {
            inverse[k] = 1 / (inverse[k] - lower[k] * upperAbove[k]);
            upper[k] *= inverse[k];
        }
    }

    private static void sweep(double[][][] rows) {
        double[][] x = rows[6];
        double[][] y = rows[7];
        for (int i = 1; i <= NODES; i++) {
            double[] below = rows[0][i];
            double[] middle = rows[1][i];
            double[] above = rows[2][i];
            double[] lower = rows[3][i];
            double[] inverse = rows[4][i];
            double[] before = x[i - 1];
            double[] here = x[i];
            double[] after = x[i + 1];
            double[] last = y[i - 1];
            double[] next = y[i];
            for (int k = 0; k < CHUNK; k++) {
                next[k] = (below[k] * before[k] + middle[k] * here[k] + above[k] * after[k] - lower[k] * last[k])
                        * inverse[k];
            }
        }
        for (int i = NODES; i > 0; i--) {
            double[] upper = rows[5][i];
            double[] swept = y[i];
            double[] after = x[i + 1];
            double[] here = x[i];
            for (int k = 0; k < CHUNK; k++) {
                here[k] = swept[k] - upper[k] * after[k];
            }
        }
    }
}
