package dev.ladder.examples;

import dev.ladder.block.BlockTridiagonal;
import java.util.Arrays;

/**
 * Smooths noisy positions under a constant-velocity model. The states s_k = (position, velocity) minimise
 *
 * <pre>sum (position_k - z_k)^2 + stiffness * sum |s_(k+1) - F s_k|^2, with F = [[1, 1], [0, 1]],</pre>
 *
 * <p>whose normal equations are block tridiagonal. The result is that of the Rauch-Tung-Striebel smoother.
 */
public record TrackSmoother(double stiffness) {
    /** Prints a smoothed track. */
    public static void main(String[] arguments) {
        System.out.println(Arrays.toString(new TrackSmoother(10).smooth(new double[] {0.1, 0.8, 2.2, 2.9, 4.1})));
    }

    /** Returns the position and then the velocity at each of two or more times. */
    public double[] smooth(double[] measured) {
        int times = measured.length;
        // Blocks are column-major, one after another.
        double[] f = {1, 0, 1, 1};
        double[] fTransposed = {1, 1, 0, 1};
        double[] fTransposedF = {1, 1, 1, 2};
        double[] identity = {1, 0, 0, 1};
        double[] lower = new double[4 * (times - 1)];
        double[] diagonal = new double[4 * times];
        double[] upper = new double[lower.length];
        for (int entry = 0; entry < lower.length; entry++) {
            lower[entry] = -stiffness * f[entry % 4];
            upper[entry] = -stiffness * fTransposed[entry % 4];
            diagonal[entry] += stiffness * fTransposedF[entry % 4];
            diagonal[entry + 4] += stiffness * identity[entry % 4];
        }
        double[] b = new double[2 * times];
        for (int k = 0; k < times; k++) {
            diagonal[4 * k] += 1;
            b[2 * k] = measured[k];
        }
        return BlockTridiagonal.of(2, lower, diagonal, upper).solve(b);
    }
}
