package dev.ladder.internal.symbolic.ordering;

import dev.ladder.internal.symbolic.IndexedHeap;
import dev.ladder.internal.symbolic.Pattern;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * Finds a small separator by coarsening the graph, splitting the coarsest one, and refining the split at each level on
 * the way back (Hendrickson and Rothberg, SIAM J. Sci. Comput. 20, 1998).
 */
final class MultilevelBisection {
    private static final int COARSEST = 100;
    private static final int SEEDS = 4;
    private static final int TRIALS = 4;
    /** Graphs smaller than this get one trial: their separators matter little, and there are many of them. */
    private static final int SMALLEST_WITH_TRIALS = 2000;
    /** The trials share the dearest levels of coarsening, down to this fraction of the vertices. */
    private static final int SHARED_REDUCTION = 16;

    private final IndexedHeap moves;
    /** Seeded, so that the same graph always gets the same order. */
    private final SplittableRandom random = new SplittableRandom(1);

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Level(WeightedGraph graph, int[] coarseOf) {}

    MultilevelBisection(int largestOrder) {
        moves = new IndexedHeap(largestOrder);
    }

    /**
     * Splits a connected graph. Coarsening blurs the wavefronts of a regular mesh, which are often its best separators,
     * so one grown from the far edge of the graph itself competes too (George and Liu, SIAM J. Numer. Anal. 15, 1978).
     */
    Separator split(Pattern graph) {
        WeightedGraph finest = WeightedGraph.unweighted(graph);
        Separator multilevel = multilevel(finest);
        Separator wavefront = grow(finest, farthestFrom(graph, farthestFrom(graph, 0)));
        return wavefront.cost() < multilevel.cost() ? wavefront : multilevel;
    }

    private static int farthestFrom(Pattern graph, int start) {
        int[] queue = new int[graph.order()];
        int reached = graph.searchBreadthFirst(start, new boolean[graph.order()], queue, 0);
        return queue[reached - 1];
    }

    private Separator multilevel(WeightedGraph finest) {
        if (finest.order() < SMALLEST_WITH_TRIALS) {
            return trial(finest);
        }
        Deque<Level> levels = new ArrayDeque<>();
        WeightedGraph shared = coarsen(finest, finest.order() / SHARED_REDUCTION, levels);
        return uncoarsen(bestOf(TRIALS, () -> trial(shared)), levels);
    }

    private Separator trial(WeightedGraph graph) {
        Deque<Level> levels = new ArrayDeque<>();
        WeightedGraph coarsest = coarsen(graph, COARSEST, levels);
        return uncoarsen(bestOf(SEEDS, () -> grow(coarsest, random.nextInt(coarsest.order()))), levels);
    }

    private static Separator bestOf(int attempts, Supplier<Separator> attempt) {
        Separator best = attempt.get();
        for (int k = 1; k < attempts; k++) {
            Separator candidate = attempt.get();
            if (candidate.cost() < best.cost()) {
                best = candidate;
            }
        }
        return best;
    }

    /** Stops early when pairs run out, as they do around the hub of a star. */
    private WeightedGraph coarsen(WeightedGraph finest, int targetOrder, Deque<Level> levels) {
        int weightLimit = Math.max(2, 2 * (finest.totalWeight() / COARSEST));
        WeightedGraph graph = finest;
        boolean shrinking = true;
        while (graph.order() > targetOrder && shrinking) {
            int[] coarseOf = new int[graph.order()];
            levels.push(new Level(graph, coarseOf));
            graph = graph.coarsen(weightLimit, random, coarseOf);
            shrinking = graph.order() < 0.9 * coarseOf.length;
        }
        return graph;
    }

    private Separator uncoarsen(Separator coarsest, Deque<Level> levels) {
        Separator separator = coarsest;
        for (Level level : levels) {
            int[] coarseOf = level.coarseOf();
            byte[] parts = new byte[coarseOf.length];
            for (int vertex = 0; vertex < parts.length; vertex++) {
                parts[vertex] = separator.parts[coarseOf[vertex]];
            }
            separator = new Separator(level.graph(), parts, moves);
            separator.refine();
        }
        return separator;
    }

    /** Grows the left side breadth first from a vertex until it balances the right; its frontier separates. */
    private Separator grow(WeightedGraph graph, int seed) {
        int[] pointers = graph.graph().pointers();
        int[] indices = graph.graph().indices();
        int[] weights = graph.vertexWeights();
        byte[] parts = new byte[graph.order()];
        Arrays.fill(parts, Separator.RIGHT);
        int[] queue = new int[graph.order()];
        queue[0] = seed;
        parts[seed] = Separator.MIDDLE;
        int queued = 1;
        int surplus = graph.totalWeight() - weights[seed];
        for (int next = 0; next < queued && surplus > 0; next++) {
            int vertex = queue[next];
            parts[vertex] = Separator.LEFT;
            surplus -= weights[vertex];
            for (int p = pointers[vertex], end = pointers[vertex + 1]; p < end; p++) {
                int neighbour = indices[p];
                if (parts[neighbour] == Separator.RIGHT) {
                    parts[neighbour] = Separator.MIDDLE;
                    surplus -= weights[neighbour];
                    queue[queued++] = neighbour;
                }
            }
        }
        Separator separator = new Separator(graph, parts, moves);
        separator.refine();
        return separator;
    }
}
