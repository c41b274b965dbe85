package dev.ladder.cli.demo;

import dev.ladder.Context;
import dev.ladder.cli.support.Figures;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseLu;
import java.util.Arrays;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** Newton's method for the operating point of a resistor mesh, with a diode from each node to ground. */
final class DiodeCircuit implements Demo {
    private static final int RAILS = 150;
    private static final int NODES = RAILS * RAILS;
    private static final int NODES_PER_SOURCE = 37;
    private static final double SIEMENS = 0.01;
    private static final double SOURCE_AMPERES = 0.02;
    private static final double SATURATION_AMPERES = 1e-12;
    private static final double THERMAL_VOLTS = 0.02585;
    private static final double FIRST_VOLTS = 0.65;
    private static final int MAX_STEPS = 50;

    // Resistor r joins from[r] and to[r]: first the rails, then the rungs between them.
    private final int[] from =
            IntStream.concat(IntStream.range(0, NODES - RAILS), rungs()).toArray();
    private final int[] to = IntStream.concat(IntStream.range(RAILS, NODES), rungs().map(node -> node + 1))
            .toArray();
    private final double[] volts = new double[NODES];

    private static IntStream rungs() {
        return IntStream.range(0, NODES).filter(node -> node % RAILS < RAILS - 1);
    }

    @Override
    public String title() {
        return "Circuit: Newton's method on a mesh of " + Figures.count(NODES) + " nodes with diodes, by sparse LU";
    }

    @Override
    public String measure() {
        return "relative error in Kirchhoff's current law";
    }

    @Override
    public double byLadder(Context context, Stopwatch solver) {
        Arrays.fill(volts, FIRST_VOLTS);
        SparseMatrix<Float64> first = SparseMatrix.of(pattern(), jacobian());
        solver.start();
        try (SparseLu<Float64> lu = SparseLu.factor(context, first)) {
            solver.stop();
            return iterate(solver, (values, b) -> {
                lu.refactor(values);
                return lu.solve(b);
            });
        }
    }

    @Override
    public double byPlainLoop(Stopwatch solver) {
        Arrays.fill(volts, FIRST_VOLTS);
        SparsePattern pattern = pattern();
        double[][] band = new double[NODES][2 * RAILS + 1];
        return iterate(solver, (values, b) -> {
            for (double[] row : band) {
                Arrays.fill(row, 0);
            }
            for (int k = 0; k < values.length; k++) {
                band[pattern.row(k)][pattern.column(k) - pattern.row(k) + RAILS] += values[k];
            }
            HandLoops.band(band, RAILS, b);
            return b;
        });
    }

    private double iterate(Stopwatch solver, BinaryOperator<double[]> solve) {
        for (int step = 0; step < MAX_STEPS && imbalance() > TOLERANCE; step++) {
            double[] values = jacobian();
            double[] currents = currents();
            solver.start();
            double[] correction = solve.apply(values, currents);
            solver.stop();
            Arrays.setAll(volts, node -> volts[node] - correction[node]);
        }
        return imbalance();
    }

    /** One entry for each diode, then four for each resistor. Entries at one position add up. */
    private SparsePattern pattern() {
        IntStream rows = IntStream.range(0, from.length).flatMap(r -> IntStream.of(from[r], to[r], from[r], to[r]));
        IntStream columns = IntStream.range(0, from.length).flatMap(r -> IntStream.of(from[r], to[r], to[r], from[r]));
        return SparsePattern.ofTriplets(
                NODES,
                NODES,
                IntStream.concat(IntStream.range(0, NODES), rows).toArray(),
                IntStream.concat(IntStream.range(0, NODES), columns).toArray());
    }

    private double[] jacobian() {
        double[] values = new double[NODES + 4 * from.length];
        for (int node = 0; node < NODES; node++) {
            values[node] = SATURATION_AMPERES / THERMAL_VOLTS * Math.exp(volts[node] / THERMAL_VOLTS);
        }
        for (int k = 0; k < 4 * from.length; k++) {
            values[NODES + k] = k % 4 < 2 ? SIEMENS : -SIEMENS;
        }
        return values;
    }

    /** Returns the net current out of each node, which is zero at the operating point. */
    private double[] currents() {
        double[] currents = new double[NODES];
        for (int node = 0; node < NODES; node++) {
            double source = node % NODES_PER_SOURCE == 0 ? SOURCE_AMPERES : 0;
            currents[node] = SATURATION_AMPERES * Math.expm1(volts[node] / THERMAL_VOLTS) - source;
        }
        for (int r = 0; r < from.length; r++) {
            double current = SIEMENS * (volts[from[r]] - volts[to[r]]);
            currents[from[r]] += current;
            currents[to[r]] -= current;
        }
        return currents;
    }

    private double imbalance() {
        return Demo.largestDifference(currents(), new double[NODES]) / SOURCE_AMPERES;
    }
}
