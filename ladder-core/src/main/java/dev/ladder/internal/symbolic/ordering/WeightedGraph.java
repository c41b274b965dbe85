package dev.ladder.internal.symbolic.ordering;

import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A graph whose vertices and edges stand for several of a finer one's, and are weighted by their number. */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
record WeightedGraph(Pattern graph, int[] vertexWeights, int[] edgeWeights, int totalWeight) {
    private static final int NONE = -1;

    /** Vertices are visited at random within windows of this many, which keeps the visits in cache. */
    private static final int WINDOW = 4096;

    static WeightedGraph unweighted(Pattern graph) {
        return new WeightedGraph(graph, ones(graph.order()), ones(graph.entries()), graph.order());
    }

    private static int[] ones(int length) {
        int[] ones = new int[length];
        Arrays.fill(ones, 1);
        return ones;
    }

    int order() {
        return graph.order();
    }

    /**
     * Pairs each vertex with the free neighbour across its heaviest edge, and contracts the pairs (Karypis and Kumar,
     * SIAM J. Sci. Comput. 20, 1998).
     *
     * @param coarseOf receives the coarse vertex of each vertex
     */
    WeightedGraph coarsen(int weightLimit, SplittableRandom random, int[] coarseOf) {
        int[] mates = matchHeavyEdges(weightLimit, random);
        int coarseCount = 0;
        for (int vertex = 0; vertex < order(); vertex++) {
            coarseOf[vertex] = mates[vertex] < vertex ? coarseOf[mates[vertex]] : coarseCount++;
        }
        return contract(mates, coarseOf, coarseCount);
    }

    private int[] matchHeavyEdges(int weightLimit, SplittableRandom random) {
        int[] pointers = graph.pointers();
        int[] indices = graph.indices();
        int[] visits = new int[order()];
        for (int k = 0; k < visits.length; k++) {
            int other = k - random.nextInt(k % WINDOW + 1);
            visits[k] = visits[other];
            visits[other] = k;
        }
        int[] mates = new int[order()];
        Arrays.fill(mates, NONE);
        for (int vertex : visits) {
            if (mates[vertex] != NONE) {
                continue;
            }
            int mate = vertex;
            int heaviest = 0;
            int room = weightLimit - vertexWeights[vertex];
            for (int p = pointers[vertex], end = pointers[vertex + 1]; p < end; p++) {
                int neighbour = indices[p];
                if (edgeWeights[p] > heaviest && mates[neighbour] == NONE && vertexWeights[neighbour] <= room) {
                    heaviest = edgeWeights[p];
                    mate = neighbour;
                }
            }
            mates[vertex] = mate;
            mates[mate] = vertex;
        }
        return mates;
    }

    private WeightedGraph contract(int[] mates, int[] coarseOf, int coarseCount) {
        int[] pointers = graph.pointers();
        int[] indices = graph.indices();
        int[] starts = new int[coarseCount + 1];
        int[] neighbours = new int[graph.entries()];
        int[] coarseEdgeWeights = new int[graph.entries()];
        int[] coarseWeights = new int[coarseCount];
        int[] slotOf = new int[coarseCount];
        Arrays.fill(slotOf, NONE);
        int size = 0;
        for (int vertex = 0; vertex < order(); vertex++) {
            if (mates[vertex] < vertex) {
                continue;
            }
            int coarse = coarseOf[vertex];
            int first = size;
            for (int member = vertex; member != NONE; member = mates[member] > member ? mates[member] : NONE) {
                coarseWeights[coarse] += vertexWeights[member];
                for (int p = pointers[member], end = pointers[member + 1]; p < end; p++) {
                    int neighbour = coarseOf[indices[p]];
                    if (slotOf[neighbour] >= first) {
                        coarseEdgeWeights[slotOf[neighbour]] += edgeWeights[p];
                    } else if (neighbour != coarse) {
                        slotOf[neighbour] = size;
                        neighbours[size] = neighbour;
                        coarseEdgeWeights[size++] = edgeWeights[p];
                    }
                }
            }
            starts[coarse + 1] = size;
        }
        Pattern coarseGraph = new Pattern(coarseCount, starts, neighbours);
        return new WeightedGraph(coarseGraph, coarseWeights, coarseEdgeWeights, totalWeight);
    }
}
