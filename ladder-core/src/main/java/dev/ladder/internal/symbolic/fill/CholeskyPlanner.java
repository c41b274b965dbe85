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

    /** One separator is a small part of a good dissection's work. With this share of the greedy order's, it is no good. */
    private static final double SEPARATOR_SHARE = 0.2;

    private CholeskyPlanner() {}

    /** Plans with one of the built-in orderings. */
    public static CholeskyPlan plan(Pattern pattern, Ordering ordering) {
        return planGraph(pattern.graph(), ordering);
    }

    /** Plans with the caller's own order, which must be a permutation and is kept exactly. */
    public static CholeskyPlan plan(Pattern pattern, int[] order) {
        return keeping(pattern.graph(), order.clone(), Ordering.NATURAL);
    }

    static CholeskyPlan planGraph(Pattern graph, Ordering ordering) {
        return switch (ordering) {
            case AUTOMATIC -> cheapest(graph);
            case MINIMUM_DEGREE -> MinimumDegree.plan(graph);
            case COLUMN_MINIMUM_DEGREE -> postordering(graph, MinimumDegree.orderColumns(graph), ordering);
            case NESTED_DISSECTION -> postordering(graph, NestedDissection.order(graph), ordering);
            case NATURAL -> keeping(graph, Permutations.identity(graph.order()), ordering);
        };
    }

    static CholeskyPlan keeping(Pattern graph, int[] order, Ordering ordering) {
        EliminationTree tree = EliminationTree.of(graph, order);
        return new CholeskyPlan(order, LuPlan.oneBlock(order.length), ordering, tree.entries(), tree.flops());
    }

    private static CholeskyPlan postordering(Pattern graph, int[] order, Ordering ordering) {
        return EliminationTree.of(graph, order).asPlan(ordering);
    }

    private static CholeskyPlan cheapest(Pattern graph) {
        CholeskyPlan greedy = planGraph(graph, Ordering.MINIMUM_DEGREE);
        int levels = Integer.SIZE - Integer.numberOfLeadingZeros(graph.order());
        double perLevel = DISSECTION_FLOPS_PER_VERTEX * graph.order() + DISSECTION_FLOPS_PER_EDGE * graph.entries() / 2;
        if (greedy.flops() <= levels * perLevel) {
            return greedy;
        }
        // A separator of s vertices fills, and takes s³ / 3 operations.
        int[] order = NestedDissection.orderIfSeparable(graph, (int) Math.cbrt(3 * SEPARATOR_SHARE * greedy.flops()));
        if (order == null) {
            return greedy;
        }
        CholeskyPlan dissected = postordering(graph, order, Ordering.NESTED_DISSECTION);
        return dissected.flops() < greedy.flops() ? dissected : greedy;
    }
}
