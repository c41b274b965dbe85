package dev.ladder.examples;

import dev.ladder.block.BlockFactors;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.data.Float64;
import java.util.Arrays;

/**
 * Smooths noisy positions under a constant-velocity model. The states s_k = (position, velocity) minimise
 *
 * <pre>sum (position_k - z_k)^2 + stiffness * sum |s_(k+1) - F s_k|^2, with F = [[1, 1], [0, 1]],</pre>
 *
 * <p>whose normal equations are block tridiagonal. The result is that of the Rauch-Tung-Striebel smoother.
 */
public record TrackSmoother(double stiffness) {
    /** Prints a smoothed track and its covariances. */
    public static void main(String[] arguments) {
        TrackSmoother smoother = new TrackSmoother(10);
        double[] measured = {0.1, 0.8, 2.2, 2.9, 4.1};
        System.out.println(Arrays.toString(smoother.smooth(measured)));
        System.out.println(Arrays.toString(smoother.covariances(measured.length)));
    }

    /** Returns the position and then the velocity at each of two or more times. */
    public double[] smooth(double[] measured) {
        double[] b = new double[2 * measured.length];
        for (int k = 0; k < measured.length; k++) {
            b[2 * k] = measured[k];
        }
        return precision(measured.length).solve(b);
    }

    /** Returns the 2 x 2 covariance of the state at each time, for measurements of variance 1. */
    public double[] covariances(int times) {
        try (BlockFactors<Float64> factors = precision(times).factor()) {
            return factors.inverseDiagonalBlocks().toDoubleArray();
        }
    }

    private BlockTridiagonal<Float64> precision(int times) {
        // Blocks are column-major, one after another.
        double[] f = {1, 0, 1, 1};
        double[] fTransposedF = {1, 1, 1, 2};
        double[] identity = {1, 0, 0, 1};
        double[] lower = new double[4 * (times - 1)];
        double[] diagonal = new double[4 * times];
        for (int entry = 0; entry < lower.length; entry++) {
            lower[entry] = -stiffness * f[entry % 4];
            diagonal[entry] += stiffness * fTransposedF[entry % 4];
            diagonal[entry + 4] += stiffness * identity[entry % 4];
        }
        for (int k = 0; k < times; k++) {
            diagonal[4 * k] += 1;
        }
        return BlockTridiagonal.positiveDefinite(2, lower, diagonal);
    }
}
