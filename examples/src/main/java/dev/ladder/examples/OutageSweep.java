package dev.ladder.examples;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseLu;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Solves the DC power flow for the loss of each line, as one batch. A lost line's entries become stored zeros, so all
 * cases share a pattern. Line k joins bus {@code from[k]} to bus {@code to[k]} with susceptance 1 / {@code
 * reactances[k]}; bus 0 is the slack. A loss that splits the grid leaves a singular matrix, which the status reports.
 */
public record OutageSweep(int buses, int[] from, int[] to, double[] reactances) {
    /** Gives every line a reactance of 1. */
    public OutageSweep(int buses, int[] from, int[] to) {
        this(buses, from, to, Arrays.stream(from).mapToDouble(_ -> 1).toArray());
    }

    /** Prints the angles of a triangle with a spur. */
    public static void main(String[] arguments) {
        new OutageSweep(4, new int[] {0, 1, 2, 2}, new int[] {1, 2, 0, 3}, new double[] {0.03, 0.11, 0.07, 0.013})
                .angles(new double[] {0, 0, 0, 1})
                .forEach(angles ->
                        System.out.println(angles.map(Arrays::toString).orElse("islanded")));
    }

    /** Returns the bus angles for each lost line, or nothing where the loss splits the grid. */
    public List<Optional<double[]>> angles(double[] injections) {
        int lines = from.length;
        SparsePattern pattern = pattern();
        double[] values = IntStream.range(0, lines)
                .boxed()
                .flatMapToDouble(lost -> Arrays.stream(values(lost)))
                .toArray();
        double[] x = new double[lines * buses];
        Arrays.setAll(x, k -> k % buses == 0 ? 0 : injections[k % buses]);
        try (Context cpu = Context.cpu();
                SparseLu<Float64> intact = SparseLu.factor(cpu, SparseMatrix.of(pattern, values(-1)));
                SparseBatch<Float64> outages = intact.batch(lines)) {
            BatchStatus status = cpu.newStatus(lines);
            outages.refactor(Buffer.wrap(values).as(Layout.strided(pattern.entries(), lines)), status);
            outages.solveInPlace(Buffer.wrap(x).as(Layout.strided(buses, lines)), status);
            return IntStream.range(0, lines)
                    .mapToObj(lost -> Optional.of(Arrays.copyOfRange(x, lost * buses, (lost + 1) * buses))
                            .filter(_ -> status.outcome(lost).isSuccess()))
                    .toList();
        }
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

    /** The lost line is left out. Subtracting it from sums would leave their rounding errors as a path to ground. */
    private double[] values(int lost) {
        double[] values = new double[4 * from.length + 1];
        for (int line = 0; line < from.length; line++) {
            double inFromRow = line == lost || from[line] == 0 ? 0 : 1 / reactances[line];
            double inToRow = line == lost || to[line] == 0 ? 0 : 1 / reactances[line];
            System.arraycopy(new double[] {inFromRow, inToRow, -inFromRow, -inToRow}, 0, values, 4 * line, 4);
        }
        values[values.length - 1] = 1;
        return values;
    }
}
