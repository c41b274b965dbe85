package dev.ladder.internal.symbolic.ordering;

import dev.ladder.internal.symbolic.CholeskyPlan;
import dev.ladder.internal.symbolic.EliminationTree;
import dev.ladder.internal.symbolic.Ordering;
import java.util.Arrays;

/**
 * The record of a minimum degree run. Each step eliminates a run of variables and leaves an element, whose parent is the
 * step that absorbs it. This gives a postorder and the fill without another pass over the graph.
 */
final class AssemblyTree {
    /** The step that absorbed each element, by node. */
    private final int[] absorbedIn;

    private final int[] pivots;
    /** Where each step's variables start in the order of elimination. */
    private final int[] starts;

    /** Two for each of the first steps, which peel a vertex and leave no element: the first to go is its parent. */
    private final int[] neighbours;

    private int peeledSteps;
    private int steps;
    private long entries;
    private double flops;

    AssemblyTree(int nodeCount, int variableCount) {
        absorbedIn = new int[nodeCount];
        pivots = new int[variableCount];
        starts = new int[variableCount + 1];
        neighbours = new int[2 * variableCount];
        Arrays.fill(absorbedIn, EliminationTree.ROOT);
    }

    /** Notes that the step under way absorbs an element. */
    void absorb(int element) {
        absorbedIn[element] = steps;
    }

    /** Notes that the step under way peels a vertex with these neighbours. The vertex itself stands for none. */
    void peel(int first, int second) {
        neighbours[2 * peeledSteps] = first;
        neighbours[2 * peeledSteps + 1] = second;
        peeledSteps++;
    }

    /** Ends a step, after which {@code eliminated} variables are gone in all. */
    void endStep(int pivot, int eliminated, int elementSize) {
        for (long count = elementSize + eliminated - (long) starts[steps]; count > elementSize; count--) {
            entries += count;
            flops += (double) (count * count);
        }
        pivots[steps++] = pivot;
        starts[steps] = eliminated;
    }

    /** Returns the plan for an order of elimination, with each subtree brought together. Its figures leave out dense variables. */
    CholeskyPlan plan(int[] order) {
        int[] parents = parents(order);
        int[] rearranged = order.clone();
        int[] treeStarts = new int[steps + 1];
        int trees = 0;
        int position = 0;
        for (int step : EliminationTree.postorder(parents)) {
            rearranged[position++] = order[starts[step]];
            for (int k = starts[step] + 1; k < starts[step + 1]; k++) {
                rearranged[position++] = order[k];
            }
            if (parents[step] == EliminationTree.ROOT) {
                treeStarts[++trees] = position;
            }
        }
        return new CholeskyPlan(
                rearranged, Arrays.copyOf(treeStarts, trees + 1), Ordering.MINIMUM_DEGREE, entries, flops);
    }

    private int[] parents(int[] order) {
        int[] parents = new int[steps];
        int[] stepOf = new int[order.length];
        for (int k = 0, step = 0; k < order.length; k++) {
            step += k == starts[step + 1] ? 1 : 0;
            stepOf[order[k]] = step;
        }
        for (int step = 0; step < peeledSteps; step++) {
            int parent = Math.min(stepOf[neighbours[2 * step]], stepOf[neighbours[2 * step + 1]]);
            parents[step] = parent == step ? EliminationTree.ROOT : parent;
        }
        for (int step = peeledSteps; step < steps; step++) {
            parents[step] = absorbedIn[pivots[step]];
        }
        return parents;
    }

    /** Returns how many variables the steps eliminated. */
    int eliminated() {
        return starts[steps];
    }
}
