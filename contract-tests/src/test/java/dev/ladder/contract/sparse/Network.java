package dev.ladder.contract.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparsePattern;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A graph whose matrices all share one pattern: four entries for each edge, then one for each node. */
@SuppressWarnings("ArrayRecordComponent")
record Network(int nodes, int[] from, int[] to) {
    static Network ring(int nodes) {
        int[] from = IntStream.range(0, nodes).toArray();
        return new Network(
                nodes, from, IntStream.of(from).map(k -> (k + 1) % nodes).toArray());
    }

    /** Returns side^dimensions nodes; with one dimension, a chain. */
    static Network grid(int side, int dimensions) {
        int nodes = (int) Math.pow(side, dimensions);
        int[] edges = IntStream.range(0, nodes * dimensions)
                .filter(k -> k % nodes / (int) Math.pow(side, k / nodes) % side + 1 < side)
                .toArray();
        return new Network(
                nodes,
                IntStream.of(edges).map(k -> k % nodes).toArray(),
                IntStream.of(edges)
                        .map(k -> k % nodes + (int) Math.pow(side, k / nodes))
                        .toArray());
    }

    SparsePattern pattern() {
        int[] rows = new int[4 * from.length + nodes];
        int[] columns = new int[rows.length];
        for (int edge = 0; edge < from.length; edge++) {
            System.arraycopy(new int[] {from[edge], to[edge], from[edge], to[edge]}, 0, rows, 4 * edge, 4);
            System.arraycopy(new int[] {from[edge], to[edge], to[edge], from[edge]}, 0, columns, 4 * edge, 4);
        }
        for (int node = 0; node < nodes; node++) {
            rows[4 * from.length + node] = node;
            columns[4 * from.length + node] = node;
        }
        return SparsePattern.ofTriplets(nodes, nodes, rows, columns);
    }

    /** Returns rows that sum to their leaks. An edge weighs {@code bias} times more in its second row. */
    double[] values(IntToDoubleFunction weights, double bias, IntToDoubleFunction leaks) {
        double[] values = new double[4 * from.length + nodes];
        for (int edge = 0; edge < from.length; edge++) {
            double weight = weights.applyAsDouble(edge);
            System.arraycopy(new double[] {weight, bias * weight, -weight, -bias * weight}, 0, values, 4 * edge, 4);
        }
        for (int node = 0; node < nodes; node++) {
            values[4 * from.length + node] = leaks.applyAsDouble(node);
        }
        return values;
    }

    <T extends Scalar> Triplets<T> matrix(
            ElementType<T> type, IntToDoubleFunction weights, double bias, IntToDoubleFunction leaks) {
        return new Triplets<>(type, pattern(), Triplets.real(type, values(weights, bias, leaks)));
    }

    /** Returns whether the graph falls apart without an edge, by joining the ends of all others. */
    boolean isBridge(int lost) {
        int[] parents = IntStream.range(0, nodes).toArray();
        for (int edge = 0; edge < from.length; edge++) {
            if (edge != lost) {
                parents[root(parents, from[edge])] = root(parents, to[edge]);
            }
        }
        return root(parents, from[lost]) != root(parents, to[lost]);
    }

    private static int root(int[] parents, int start) {
        int node = start;
        while (parents[node] != node) {
            parents[node] = parents[parents[node]];
            node = parents[node];
        }
        return node;
    }
}
