package dev.ladder.internal.symbolic;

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

    private int steps;
    private long entries;
    private double flops;

    AssemblyTree(int nodeCount, int variableCount) {
        absorbedIn = new int[nodeCount];
        pivots = new int[variableCount];
        starts = new int[variableCount + 1];
        Arrays.fill(absorbedIn, EliminationTree.ROOT);
    }

    /** Notes that the step under way absorbs an element. */
    void absorb(int element) {
        absorbedIn[element] = steps;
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

    /** Returns the order of elimination with each subtree brought together. What no step eliminated stays last. */
    int[] postorder(int[] order) {
        int[] parents = Permutations.select(absorbedIn, Arrays.copyOf(pivots, steps));
        int[] rearranged = order.clone();
        int position = 0;
        for (int step : EliminationTree.postorder(parents)) {
            rearranged[position++] = order[starts[step]];
            for (int k = starts[step] + 1; k < starts[step + 1]; k++) {
                rearranged[position++] = order[k];
            }
        }
        return rearranged;
    }

    /** Returns how many variables the steps eliminated. */
    int eliminated() {
        return starts[steps];
    }

    /** Returns the entries of L among those variables. */
    long entries() {
        return entries;
    }

    /** Returns the operations of their Cholesky factorization. */
    double flops() {
        return flops;
    }
}
