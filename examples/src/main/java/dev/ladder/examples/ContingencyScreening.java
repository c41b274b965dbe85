package dev.ladder.examples;

import dev.ladder.BreakdownException;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseCholesky;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Screens a grid for the loss of each of many lines. For each loss it finds the DC flows on the monitored lines, and
 * their sensitivities to the power of some generators. Line k joins bus {@code from[k]} to bus {@code to[k]}; bus 0 is
 * the slack. Only the factors' columns that a line touches are computed again, and only the angles that are read.
 */
@SuppressWarnings("ArrayRecordComponent")
public record ContingencyScreening(int buses, int[] from, int[] to, double[] susceptances) {
    /** Screens 500 lines of a grid of 9,000 buses. */
    public static void main(String[] arguments) {
        ContingencyScreening grid = generated(100, 90);
        Random random = new Random(2);
        int[] outages = random.ints(500, 0, grid.from.length).toArray();
        int[] monitored = random.ints(25, 0, grid.from.length).toArray();
        int[] generators = random.ints(15, 1, grid.buses).toArray();
        double[] injections = random.doubles(grid.buses, -0.1, 0.1).toArray();
        List<Optional<double[][]>> results = grid.screen(outages, monitored, injections, generators);
        double worst = results.stream()
                .flatMap(Optional::stream)
                .flatMapToDouble(flows -> Arrays.stream(flows[0]))
                .map(Math::abs)
                .max()
                .orElse(0);
        System.out.println(results.stream().filter(Optional::isEmpty).count()
                + " losses split the grid; the largest monitored flow is " + (float) worst);
    }

    /** Returns rows of buses in chains, with a line to the next row at the first bus and at a third of the others. */
    public static ContingencyScreening generated(int rows, int width) {
        Random random = new Random(1);
        IntStream.Builder from = IntStream.builder();
        IntStream.Builder to = IntStream.builder();
        for (int bus = 1; bus < rows * width; bus++) {
            if (bus % width > 0) {
                from.add(bus - 1);
                to.add(bus);
            }
            if (bus >= width && (bus % width == 0 || random.nextInt(3) == 0)) {
                from.add(bus - width);
                to.add(bus);
            }
        }
        int[] starts = from.build().toArray();
        return new ContingencyScreening(
                rows * width,
                starts,
                to.build().toArray(),
                random.doubles(starts.length, 5, 50).toArray());
    }

    /**
     * Returns, for each outage, nothing if it splits the grid. Otherwise row 0 has the flows on the monitored lines, and
     * row g + 1 their change for each unit of power that generator g sends to the slack.
     */
    public List<Optional<double[][]>> screen(int[] outages, int[] monitored, double[] injections, int[] generators) {
        double[] values = new double[4 * from.length + 1];
        values[values.length - 1] = 1;
        IntStream.range(0, from.length).forEach(line -> stamp(values, line, susceptances[line]));
        SparseMatrix<Float64> sides = sides(injections, generators);
        int[] ends = Arrays.stream(monitored)
                .flatMap(line -> IntStream.of(from[line], to[line]))
                .toArray();
        List<Optional<double[][]>> results = new ArrayList<>();
        try (SparseCholesky<Float64> factors = SparseCholesky.factor(SparseMatrix.of(pattern(), values))) {
            for (int k = 0; k < outages.length; k++) {
                int lost = outages[k];
                int restored = outages[Math.max(k - 1, 0)];
                stamp(values, restored, susceptances[restored]);
                stamp(values, lost, 0);
                int[] changed = IntStream.of(lost, restored)
                        .flatMap(line -> IntStream.range(4 * line, 4 * line + 4))
                        .toArray();
                try {
                    factors.refactor(values, changed);
                    results.add(Optional.of(flows(
                            factors.solveSelected(sides, ends).toDoubleArray(),
                            monitored,
                            lost,
                            generators.length + 1)));
                } catch (BreakdownException _) {
                    results.add(Optional.empty());
                }
            }
        }
        return results;
    }

    private double[][] flows(double[] angles, int[] monitored, int lost, int cases) {
        double[][] flows = new double[cases][monitored.length];
        for (int k = 0; k < angles.length / 2; k++) {
            int line = monitored[k % monitored.length];
            flows[k / monitored.length][k % monitored.length] =
                    line == lost ? 0 : susceptances[line] * (angles[2 * k] - angles[2 * k + 1]);
        }
        return flows;
    }

    /** The injections, and then a unit of power at each generator. The slack's row stays zero. */
    private SparseMatrix<Float64> sides(double[] injections, int[] generators) {
        int[] rows = IntStream.concat(IntStream.range(0, buses), Arrays.stream(generators))
                .toArray();
        int[] columns = new int[rows.length];
        double[] power = new double[rows.length];
        Arrays.setAll(columns, k -> Math.max(0, k - buses + 1));
        Arrays.setAll(power, k -> rows[k] == 0 ? 0 : k < buses ? injections[k] : 1);
        return SparseMatrix.of(SparsePattern.ofTriplets(buses, generators.length + 1, rows, columns), power);
    }

    /** Four entries for each line, then one that ties the slack bus to angle 0. */
    private SparsePattern pattern() {
        int[] rows = new int[4 * from.length + 1];
        int[] columns = new int[rows.length];
        for (int line = 0; line < from.length; line++) {
            System.arraycopy(new int[] {from[line], to[line], from[line], to[line]}, 0, rows, 4 * line, 4);
            System.arraycopy(new int[] {from[line], to[line], to[line], from[line]}, 0, columns, 4 * line, 4);
        }
        return SparsePattern.ofTriplets(buses, buses, rows, columns);
    }

    private void stamp(double[] values, int line, double susceptance) {
        double coupling = from[line] == 0 || to[line] == 0 ? 0 : -susceptance;
        System.arraycopy(new double[] {susceptance, susceptance, coupling, coupling}, 0, values, 4 * line, 4);
    }
}
