package dev.ladder.benchmarks.steps;

import dev.ladder.Context;
import dev.ladder.banded.BandedStep;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import java.util.Arrays;

/** A step with constant coefficients along the lines of a grid, by Ladder and by a loop with stored reciprocals. */
final class LineScheme {
    /** Lele's sixth-order first derivative: f'(i) + (f'(i - 1) + f'(i + 1)) / 3 = NEAR (f(i + 1) - f(i - 1)) + FAR (...). */
    private static final double NEAR = 7.0 / 9;

    private static final double FAR = 1.0 / 36;

    /** Half the diffusion number. */
    private static final double R = 0.4;

    private final int n;
    private final boolean compact;
    private final double side;
    private final double middle;
    private final double[] inverses;
    private final double[] uppers;
    private final double[] correction;
    private final double[] y;

    /** The periodic compact derivative, or else a Crank-Nicolson step of diffusion. */
    LineScheme(int n, boolean compact) {
        this.n = n;
        this.compact = compact;
        this.side = compact ? 1.0 / 3 : -R;
        this.middle = compact ? 1 : 1 + 2 * R;
        this.inverses = new double[n];
        this.uppers = new double[n];
        this.correction = new double[n];
        this.y = new double[n];
        // Sherman and Morrison: the ring is T + side u uᵀ, where u is 1 at both ends.
        for (int i = 0; i < n; i++) {
            double diagonal = compact && (i == 0 || i == n - 1) ? middle - side : middle;
            inverses[i] = 1 / (diagonal - (i == 0 ? 0 : side * uppers[i - 1]));
            uppers[i] = side * inverses[i];
            correction[i] = ((i == 0 || i == n - 1 ? side : 0) - (i == 0 ? 0 : side * correction[i - 1])) * inverses[i];
        }
        for (int i = n - 2; i >= 0; i--) {
            correction[i] -= uppers[i] * correction[i + 1];
        }
    }

    BandedStep<Float64> step(Context context) {
        Layout line = Layout.vector(n);
        Tridiagonal<Float64> a = Tridiagonal.batch(context, line, all(side), all(middle), all(side));
        return compact
                ? BandedStep.of(
                        a.periodic(),
                        Pentadiagonal.batch(context, line, all(-FAR), all(-NEAR), all(0), all(NEAR), all(FAR))
                                .periodic())
                : BandedStep.of(a, Tridiagonal.batch(context, line, all(R), all(1 - 2 * R), all(R)));
    }

    private Buffer<Float64> all(double value) {
        double[] diagonal = new double[n];
        Arrays.fill(diagonal, value);
        return Buffer.wrap(diagonal);
    }

    /** Takes the line of f at {@code at} to that of the result, which may be f. */
    void byHand(double[] f, double[] result, int at, int stride) {
        if (compact) {
            differentiate(f, result, at, stride);
            return;
        }
        double before = 0;
        double here = f[at];
        double last = 0;
        for (int i = 0; i < n; i++) {
            double after = i < n - 1 ? f[at + (i + 1) * stride] : 0;
            last = (R * (before + after) + (1 - 2 * R) * here - side * last) * inverses[i];
            y[i] = last;
            before = here;
            here = after;
        }
        last = 0;
        for (int i = n - 1; i >= 0; i--) {
            last = y[i] - uppers[i] * last;
            result[at + i * stride] = last;
        }
    }

    private void differentiate(double[] f, double[] result, int at, int stride) {
        double farBefore = f[at + (n - 2) * stride];
        double before = f[at + (n - 1) * stride];
        double here = f[at];
        double after = f[at + stride];
        double last = 0;
        for (int i = 0; i < n; i++) {
            double farAfter = f[at + (i + 2 < n ? i + 2 : i + 2 - n) * stride];
            last = (NEAR * (after - before) + FAR * (farAfter - farBefore) - side * last) * inverses[i];
            y[i] = last;
            farBefore = before;
            before = here;
            here = after;
            after = farAfter;
        }
        for (int i = n - 2; i >= 0; i--) {
            last = y[i] - uppers[i] * last;
            y[i] = last;
        }
        double share = (y[0] + y[n - 1]) / (1 + correction[0] + correction[n - 1]);
        for (int i = 0; i < n; i++) {
            result[at + i * stride] = y[i] - share * correction[i];
        }
    }

    /** The same for entry k of each row. */
    void byHand(double[][] f, double[][] result, int k) {
        if (compact) {
            differentiate(f, result, k);
            return;
        }
        double before = 0;
        double here = f[0][k];
        double last = 0;
        for (int i = 0; i < n; i++) {
            double after = i < n - 1 ? f[i + 1][k] : 0;
            last = (R * (before + after) + (1 - 2 * R) * here - side * last) * inverses[i];
            y[i] = last;
            before = here;
            here = after;
        }
        last = 0;
        for (int i = n - 1; i >= 0; i--) {
            last = y[i] - uppers[i] * last;
            result[i][k] = last;
        }
    }

    private void differentiate(double[][] f, double[][] result, int k) {
        double farBefore = f[n - 2][k];
        double before = f[n - 1][k];
        double here = f[0][k];
        double after = f[1][k];
        double last = 0;
        for (int i = 0; i < n; i++) {
            double farAfter = f[i + 2 < n ? i + 2 : i + 2 - n][k];
            last = (NEAR * (after - before) + FAR * (farAfter - farBefore) - side * last) * inverses[i];
            y[i] = last;
            farBefore = before;
            before = here;
            here = after;
            after = farAfter;
        }
        for (int i = n - 2; i >= 0; i--) {
            last = y[i] - uppers[i] * last;
            y[i] = last;
        }
        double share = (y[0] + y[n - 1]) / (1 + correction[0] + correction[n - 1]);
        for (int i = 0; i < n; i++) {
            result[i][k] = y[i] - share * correction[i];
        }
    }

    /** Takes every line along an axis of a cube. */
    void byHand(double[][][] f, double[][][] result, int axis) {
        double[][] from = new double[n][];
        double[][] to = new double[n][];
        for (int plane = 0; plane < n; plane++) {
            for (int i = 0; i < n; i++) {
                from[i] = axis == 0 ? f[i][plane] : f[plane][i];
                to[i] = axis == 0 ? result[i][plane] : result[plane][i];
            }
            for (int k = 0; k < n; k++) {
                if (axis == 2) {
                    byHand(from[k], to[k], 0, 1);
                } else {
                    byHand(from, to, k);
                }
            }
        }
    }
}
