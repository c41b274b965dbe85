package dev.ladder.benchmarks.cold;

import dev.ladder.cli.demo.Diagonals;

/** The matrices of the jobs. */
final class Problems {
    private Problems() {}

    /** An implicit step of diffusion, with a coefficient that varies. */
    static Diagonals diffusion(int length) {
        Diagonals a = new Diagonals(new double[length], new double[length], new double[length]);
        for (int i = 0; i < length; i++) {
            double r = 0.5 + 0.01 * (i % 37);
            a.lower()[i] = -r;
            a.diagonal()[i] = 1 + 2 * r;
            a.upper()[i] = -r;
        }
        return a;
    }

    /**
     * The normal equations of a constant-velocity track in the plane, with states (x, y, x', y') and measured
     * positions. They are positive definite, and not diagonally dominant.
     */
    static Diagonals smoother(int blocks) {
        double stiffness = 10;
        double[] f = {1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 1};
        double[] fTransposedF = {1, 0, 1, 0, 0, 1, 0, 1, 1, 0, 2, 0, 0, 1, 0, 2};
        Diagonals a =
                new Diagonals(new double[16 * (blocks - 1)], new double[16 * blocks], new double[16 * (blocks - 1)]);
        for (int at = 0; at < a.lower().length; at++) {
            int entry = at % 16;
            a.lower()[at] = -stiffness * f[entry];
            a.upper()[at] = -stiffness * f[entry % 4 * 4 + entry / 4];
            a.diagonal()[at] += stiffness * fTransposedF[entry];
            a.diagonal()[at + 16] += entry % 5 == 0 ? stiffness : 0;
        }
        for (int k = 0; k < blocks; k++) {
            a.diagonal()[16 * k] += 1;
            a.diagonal()[16 * k + 5] += 1;
        }
        return a;
    }
}
