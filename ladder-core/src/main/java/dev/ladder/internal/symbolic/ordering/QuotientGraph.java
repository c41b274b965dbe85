package dev.ladder.internal.symbolic.ordering;

import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;

/**
 * A partly eliminated graph, held in no more space than the original (George and Liu, SIAM Review 31, 1989). Its nodes
 * are variables, which are not yet eliminated, and elements, which stand for cliques of variables. A variable lists its
 * elements and then its neighbouring variables; an element lists its variables. All lists lie in one pool.
 */
final class QuotientGraph {
    final int variableCount;
    final int[] starts;
    final int[] lengths;
    /** How many of the first nodes in a variable's list are elements. */
    final int[] elementCounts;
    /** Variables left out because they are adjacent to so many others that every step would have to scan them. */
    final boolean[] dense;

    int[] pool;
    int used;

    private QuotientGraph(int variableCount, int nodeCount, int entries) {
        this.variableCount = variableCount;
        starts = new int[nodeCount];
        lengths = new int[nodeCount];
        elementCounts = new int[variableCount];
        dense = new boolean[variableCount];
        pool = new int[Math.addExact(entries, entries / 2 + 2 * variableCount)];
    }

    /** Starts from a graph, with no elements. */
    static QuotientGraph of(Pattern graph) {
        int order = graph.order();
        QuotientGraph quotient = new QuotientGraph(order, order, graph.entries());
        if (markDense(graph, quotient.dense)) {
            for (int vertex = 0; vertex < order; vertex++) {
                if (!quotient.dense[vertex]) {
                    quotient.appendList(vertex, graph, vertex, quotient.dense, 0);
                }
            }
        } else {
            quotient.used = graph.entries();
            System.arraycopy(graph.indices(), 0, quotient.pool, 0, quotient.used);
            System.arraycopy(graph.pointers(), 0, quotient.starts, 0, order);
            for (int vertex = 0; vertex < order; vertex++) {
                quotient.lengths[vertex] = graph.count(vertex);
            }
        }
        return quotient;
    }

    /**
     * Starts from the graph of AᵀA without forming it: the columns are the variables, and each row is an element
     * (Davis, Gilbert, Larimore and Ng, ACM TOMS 30, 2004). Dense rows, which would join all columns, are dropped,
     * and the columns that have them on the diagonal count as dense, so that they are pivoted last.
     */
    static QuotientGraph ofColumns(Pattern columns) {
        int order = columns.order();
        Pattern rows = columns.transpose();
        QuotientGraph quotient = new QuotientGraph(order, 2 * order, Math.multiplyExact(2, columns.entries()));
        boolean[] denseRows = new boolean[order];
        markDense(columns, quotient.dense);
        markDense(rows, denseRows);
        markDense(rows, quotient.dense);
        for (int k = 0; k < order; k++) {
            if (!quotient.dense[k]) {
                quotient.appendList(k, columns, k, denseRows, order);
                quotient.elementCounts[k] = quotient.lengths[k];
            }
            if (!denseRows[k]) {
                quotient.appendList(order + k, rows, k, quotient.dense, 0);
            }
        }
        return quotient;
    }

    private static boolean markDense(Pattern pattern, boolean[] dense) {
        int threshold = pattern.denseThreshold();
        boolean any = false;
        for (int column = 0; column < pattern.order(); column++) {
            dense[column] |= pattern.count(column) > threshold;
            any |= dense[column];
        }
        return any;
    }

    private void appendList(int node, Pattern source, int column, boolean[] skipped, int firstNode) {
        int[] indices = source.indices();
        starts[node] = used;
        for (int p = source.pointers()[column], end = source.pointers()[column + 1]; p < end; p++) {
            if (!skipped[indices[p]]) {
                pool[used++] = firstNode + indices[p];
            }
        }
        lengths[node] = used - starts[node];
    }

    /** Makes room for one more element at the end of the pool. The lists still in use never outgrow the first ones. */
    void reserveElement() {
        if (pool.length - used >= variableCount) {
            return;
        }
        int[] old = Arrays.copyOf(pool, used);
        used = 0;
        for (int node = 0; node < starts.length; node++) {
            if (lengths[node] > 0) {
                System.arraycopy(old, starts[node], pool, used, lengths[node]);
                starts[node] = used;
                used += lengths[node];
            }
        }
    }
}
