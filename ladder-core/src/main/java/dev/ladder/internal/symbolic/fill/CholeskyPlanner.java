package dev.ladder.internal.symbolic.fill;

import dev.ladder.internal.symbolic.CholeskyPlan;
import dev.ladder.internal.symbolic.EliminationTree;
import dev.ladder.internal.symbolic.Ordering;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.ordering.MinimumDegree;
import dev.ladder.internal.symbolic.ordering.NestedDissection;

/** Plans a Cholesky factorization. The pattern may hold either triangle or both. */
public final class CholeskyPlanner {
    /**
     * Each level of nested dissection takes about as long as this many operations of a scalar factorization, per vertex
     * and per edge. A factorization cheaper than that would have to be repeated very often to repay it.
     */
    private static final double DISSECTION_FLOPS_PER_VERTEX = 400;

    private static final double DISSECTION_FLOPS_PER_EDGE = 40;

    private CholeskyPlanner() {}

    /** Plans with one of the built-in orderings. */
    public static CholeskyPlan plan(Pattern pattern, Ordering ordering) {
        return planGraph(pattern.graph(), ordering);
    }

    /** Plans with the caller's own order, which must be a permutation and is kept exactly. */
    public static CholeskyPlan plan(Pattern pattern, int[] order) {
        return keeping(pattern.graph(), order.clone());
    }

    static CholeskyPlan planGraph(Pattern graph, Ordering ordering) {
        return switch (ordering) {
            case AUTOMATIC -> cheapest(graph);
            case MINIMUM_DEGREE -> MinimumDegree.plan(graph);
            case COLUMN_MINIMUM_DEGREE -> postordering(graph, MinimumDegree.orderColumns(graph), ordering);
            case NESTED_DISSECTION -> postordering(graph, NestedDissection.order(graph), ordering);
            case NATURAL -> keeping(graph, Permutations.identity(graph.order()));
        };
    }

    static CholeskyPlan keeping(Pattern graph, int[] order) {
        EliminationTree tree = EliminationTree.of(graph, order);
        return new CholeskyPlan(order, LuPlan.oneBlock(order.length), Ordering.NATURAL, tree.entries(), tree.flops());
    }

    static CholeskyPlan postordering(Pattern graph, int[] order, Ordering ordering) {
        return EliminationTree.of(graph, order).asPlan(ordering);
    }

    private static CholeskyPlan cheapest(Pattern graph) {
        CholeskyPlan greedy = planGraph(graph, Ordering.MINIMUM_DEGREE);
        int levels = Integer.SIZE - Integer.numberOfLeadingZeros(graph.order());
        double perLevel = DISSECTION_FLOPS_PER_VERTEX * graph.order() + DISSECTION_FLOPS_PER_EDGE * graph.entries() / 2;
        if (greedy.flops() <= levels * perLevel) {
            return greedy;
        }
        CholeskyPlan dissected = planGraph(graph, Ordering.NESTED_DISSECTION);
        return dissected.flops() < greedy.flops() ? dissected : greedy;
    }
}
