package dev.ladder.examples;

import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseLu;
import java.util.Arrays;

/**
 * Simulates a capacitor that discharges through a string of diodes, by backward Euler and Newton's method. Each device
 * stamps its own entries, repeats add up, and the Jacobian is analysed once and then only refactored.
 */
public record DiodeTransient(int diodes, double farads, double saturationAmps, double thermalVolts) {
    /** Prints a voltage. */
    public static void main(String[] arguments) {
        System.out.println(new DiodeTransient(8, 1e-6, 1e-12, 0.025).voltageAfter(4, 0.01, 1000));
    }

    /** Returns the capacitor's voltage after some seconds. Diode k joins node k to node k + 1, or the last to ground. */
    public double voltageAfter(double initialVolts, double seconds, int steps) {
        double[] volts = new double[diodes + 1];
        Arrays.setAll(volts, node -> initialVolts * (diodes - node) / diodes);
        double siemens = farads * steps / seconds;
        SparsePattern pattern = pattern();
        double[] jacobian = new double[pattern.entries()];
        double[] residual = new double[diodes];
        stamp(volts, initialVolts, siemens, jacobian, residual);
        try (SparseLu<Float64> lu = SparseLu.factor(SparseMatrix.of(pattern, jacobian))) {
            for (int step = 0; step < steps; step++) {
                double before = volts[0];
                do {
                    stamp(volts, before, siemens, jacobian, residual);
                    lu.refactor(jacobian);
                    lu.solveInPlace(residual);
                    for (int node = 0; node < diodes; node++) {
                        volts[node] -= residual[node];
                    }
                } while (Math.abs(residual[0]) > 1e-12);
            }
        }
        return volts[0];
    }

    /** The capacitor's entry, then four for each diode but the last, which has one. */
    private SparsePattern pattern() {
        int[] rows = new int[4 * diodes - 2];
        int[] columns = new int[rows.length];
        for (int entry = 1; entry < rows.length; entry++) {
            int diode = (entry - 1) / 4;
            rows[entry] = diode + (entry - 1) / 2 % 2;
            columns[entry] = diode + (entry - 1) % 2;
        }
        return SparsePattern.ofTriplets(diodes, diodes, rows, columns);
    }

    private void stamp(double[] volts, double before, double siemens, double[] jacobian, double[] residual) {
        jacobian[0] = siemens;
        residual[0] = siemens * (volts[0] - before);
        for (int diode = 0; diode < diodes; diode++) {
            double amps = saturationAmps * Math.expm1((volts[diode] - volts[diode + 1]) / thermalVolts);
            double slope = (amps + saturationAmps) / thermalVolts;
            residual[diode] += amps;
            jacobian[4 * diode + 1] = slope;
            if (diode + 1 < diodes) {
                residual[diode + 1] = -amps;
                jacobian[4 * diode + 2] = -slope;
                jacobian[4 * diode + 3] = -slope;
                jacobian[4 * diode + 4] = slope;
            }
        }
    }
}
