package dev.ladder.internal.symbolic.ordering;

import dev.ladder.internal.symbolic.CholeskyPlan;
import dev.ladder.internal.symbolic.EliminationTree;
import dev.ladder.internal.symbolic.Interrupts;
import dev.ladder.internal.symbolic.Ordering;
import dev.ladder.internal.symbolic.Pattern;

/**
 * Greedy fill-reducing orderings on a quotient graph, with the approximate degrees of Amestoy, Davis and Duff (SIAM J.
 * Matrix Anal. Appl. 17, 1996).
 *
 * <p>Eliminating the pivot p joins its neighbours in a new element Lp. The degree of each variable i in Lp is then at
 * most |Lp \ i| + |Ai \ Lp| + the sum of |Le \ Lp| over i's other elements e, where Ai are its neighbouring variables.
 * All sizes count the members of supervariables.
 */
public final class MinimumDegree {
    /** About the operations that one variable of Lp takes. */
    private static final int WORK_PER_UPDATE = 32;

    private final QuotientGraph graph;
    private final int[] starts;
    private final int[] lengths;
    private final int[] elementCounts;
    private final Supervariables supervariables;

    /** The members of each supervariable: negated while it lies in Lp, and 0 once it has left the graph. */
    private final int[] weights;

    private final BucketQueue queue;
    /** Variables from this one on only lend their edges: they are never pivots. */
    private final int haloStart;

    /** Of a variable, the bound on its degree; of an element, |Le|, or 0 once it is absorbed. */
    private final int[] sizes;
    /** {@link #base} + |Le \ Lp|, for the elements that meet Lp; below the base for those that are absorbed. */
    private final long[] outside;

    /** Falls so far at each step that whatever earlier steps left in {@link #outside} is too large. */
    private long base;

    private final AssemblyTree tree;
    private final int[] order;
    private int ordered;
    private int remaining;

    /** |Lp|. */
    private int pivotSize;

    private MinimumDegree(QuotientGraph graph, int haloStart) {
        this.graph = graph;
        this.haloStart = haloStart;
        starts = graph.starts;
        lengths = graph.lengths;
        elementCounts = graph.elementCounts;
        supervariables = new Supervariables(graph);
        weights = supervariables.weights;
        queue = new BucketQueue(haloStart, graph.variableCount);
        sizes = new int[starts.length];
        outside = new long[starts.length];
        tree = new AssemblyTree(starts.length, haloStart);
        order = new int[haloStart];
        remaining = graph.variableCount;
    }

    /** Orders a graph's vertices for a symmetric elimination, and counts its cost. Dense vertices come last. */
    public static CholeskyPlan plan(Pattern graph) {
        MinimumDegree greedy = new MinimumDegree(QuotientGraph.of(graph), graph.order());
        greedy.peel();
        int[] order = greedy.run();
        AssemblyTree tree = greedy.tree;
        return tree.eliminated() == order.length
                ? tree.plan(order)
                : EliminationTree.of(graph, order).asPlan(Ordering.MINIMUM_DEGREE);
    }

    /** Orders a matrix's columns to keep the Cholesky factor of AᵀA sparse, which bounds L and U for any row pivots. */
    public static int[] orderColumns(Pattern pattern) {
        MinimumDegree greedy = new MinimumDegree(QuotientGraph.ofColumns(pattern), pattern.order());
        return greedy.tree.plan(greedy.run()).order();
    }

    /**
     * Orders the first {@code count} vertices, knowing that the rest, their halo, will be eliminated later (Pellegrini,
     * Roman and Amestoy, Concurrency: Pract. Exper. 12, 2000).
     */
    static int[] orderInterior(Pattern graph, int count) {
        return new MinimumDegree(QuotientGraph.of(graph), count).run();
    }

    private void peel() {
        Peeling peeling = new Peeling(graph);
        for (int vertex = peeling.next(); vertex != Peeling.NONE; vertex = peeling.next()) {
            int degree = lengths[vertex];
            int first = degree == 0 ? vertex : graph.pool[starts[vertex]];
            tree.peel(first, degree == 2 ? graph.pool[starts[vertex] + 1] : first);
            eliminate(vertex, 1);
            lengths[vertex] = 0;
            tree.endStep(vertex, ordered, degree);
        }
    }

    private int[] run() {
        int sparseCount = haloStart;
        for (int variable = haloStart - 1; variable >= 0; variable--) {
            if (graph.dense[variable]) {
                order[--sparseCount] = variable;
            }
        }
        startDegrees();
        Interrupts interrupts = new Interrupts();
        while (ordered < sparseCount) {
            int pivot = queue.poll();
            base -= 2L * graph.variableCount + 2;
            eliminate(pivot, weights[pivot]);
            formElement(pivot);
            measureOverlaps(pivot);
            updateVariables(pivot);
            requeueVariables(pivot);
            tree.endStep(pivot, ordered, sizes[pivot]);
            interrupts.after(WORK_PER_UPDATE * (lengths[pivot] + 1L));
        }
        return order;
    }

    private void startDegrees() {
        for (int variable = 0; variable < graph.variableCount; variable++) {
            if (weights[variable] == 0) {
                continue;
            }
            long degree = (long) lengths[variable] - elementCounts[variable];
            for (int p = starts[variable], end = p + elementCounts[variable]; p < end; p++) {
                int element = graph.pool[p];
                sizes[element] = lengths[element];
                degree += lengths[element] - 1;
            }
            sizes[variable] = (int) Math.min(degree, remaining - 1);
            if (variable < haloStart && !graph.dense[variable]) {
                queue.add(variable, sizes[variable]);
            }
        }
    }

    private void eliminate(int variable, int weight) {
        ordered = supervariables.appendMembers(variable, order, ordered);
        remaining -= weight;
        weights[variable] = 0;
    }

    private void absorb(int element) {
        tree.absorb(element);
        lengths[element] = 0;
        sizes[element] = 0;
    }

    /** Lp is the union of the pivot's variables and those of its elements, which the new element absorbs. */
    private void formElement(int pivot) {
        graph.reserveElement();
        pivotSize = 0;
        int first = graph.used;
        int firstVariable = starts[pivot] + elementCounts[pivot];
        for (int p = starts[pivot]; p < firstVariable; p++) {
            int element = graph.pool[p];
            gather(starts[element], starts[element] + lengths[element]);
            absorb(element);
        }
        gather(firstVariable, starts[pivot] + lengths[pivot]);
        starts[pivot] = first;
        lengths[pivot] = graph.used - first;
    }

    private void gather(int from, int to) {
        int[] pool = graph.pool;
        int used = graph.used;
        int size = pivotSize;
        for (int p = from; p < to; p++) {
            int variable = pool[p];
            int weight = weights[variable];
            pool[used] = variable;
            used += isPositive(weight);
            size += Math.max(weight, 0);
            weights[variable] = Math.min(weight, -weight);
        }
        graph.used = used;
        pivotSize = size;
    }

    /** Returns 1 or 0. Which entries of a list survive is as good as random, so no branch decides it. */
    private static int isPositive(int number) {
        return -number >>> (Integer.SIZE - 1);
    }

    /** Finds |Le \ Lp| for every element that meets Lp, by taking each variable of Lp out of its elements. */
    private void measureOverlaps(int pivot) {
        int[] pool = graph.pool;
        for (int q = starts[pivot], last = q + lengths[pivot]; q < last; q++) {
            int variable = pool[q];
            if (variable < haloStart) {
                queue.remove(variable);
            }
            int negatedWeight = weights[variable];
            for (int p = starts[variable], end = p + elementCounts[variable]; p < end; p++) {
                int element = pool[p];
                outside[element] = Math.min(outside[element], base + sizes[element]) + negatedWeight;
            }
        }
    }

    private void updateVariables(int pivot) {
        int[] pool = graph.pool;
        for (int q = starts[pivot], last = q + lengths[pivot]; q < last; q++) {
            updateVariable(pool[q], pivot);
        }
    }

    /** Drops from a variable's list what Lp now covers, adds Lp, and bounds its degree outside Lp. */
    private void updateVariable(int variable, int pivot) {
        int[] pool = graph.pool;
        int first = starts[variable];
        int firstVariable = first + elementCounts[variable];
        int kept = first;
        long degree = 0;
        int hash = 0;
        for (int p = first; p < firstVariable; p++) {
            int element = pool[p];
            int size = (int) (outside[element] - base);
            if (size == 0) {
                absorb(element);
            }
            int stays = isPositive(size);
            pool[kept] = element;
            kept += stays;
            degree += size & -stays;
            hash += element & -stays;
        }
        int pivotSlot = kept;
        for (int p = firstVariable, end = first + lengths[variable]; p < end; p++) {
            int neighbour = pool[p];
            int weight = weights[neighbour];
            int stays = isPositive(weight);
            pool[kept] = neighbour;
            kept += stays;
            degree += weight & -stays;
            hash += neighbour & -stays;
        }
        if (kept == first && variable < haloStart) {
            // With no neighbour outside Lp, it can follow the pivot at no cost in fill.
            pivotSize += weights[variable];
            eliminate(variable, -weights[variable]);
            lengths[variable] = 0;
            return;
        }
        // The list has lost the pivot, or an element of the pivot, so there is room.
        pool[kept] = pool[pivotSlot];
        pool[pivotSlot] = pool[first];
        pool[first] = pivot;
        elementCounts[variable] = pivotSlot + 1 - first;
        lengths[variable] = kept + 1 - first;
        sizes[variable] = (int) Math.min(sizes[variable], degree);
        if (variable < haloStart && supervariables.offer(variable, hash)) {
            lengths[variable] = 0;
        }
    }

    private void requeueVariables(int pivot) {
        int[] pool = graph.pool;
        int first = starts[pivot];
        int kept = first;
        for (int p = first, end = first + lengths[pivot]; p < end; p++) {
            int variable = pool[p];
            int weight = -weights[variable];
            if (weight == 0) {
                continue;
            }
            pool[kept++] = variable;
            weights[variable] = weight;
            sizes[variable] = Math.min(sizes[variable] + pivotSize, remaining) - weight;
            if (variable < haloStart) {
                supervariables.withdraw(variable);
                queue.add(variable, sizes[variable]);
            }
        }
        graph.used = kept;
        lengths[pivot] = kept - first;
        sizes[pivot] = pivotSize;
    }
}
