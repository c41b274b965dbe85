package dev.ladder.internal.symbolic.ordering;

/**
 * Eliminates vertices of degree up to 2, least degree first, from a graph that has no elements yet. Such a step adds no
 * more to any list than it takes, so it needs none of the bookkeeping of {@link MinimumDegree}; and in circuits and
 * distribution grids most steps are of this kind.
 */
final class Peeling {
    static final int NONE = -1;

    private final int[] pool;
    private final int[] starts;
    private final int[] lengths;

    /** Two stacks, each of which a vertex enters at most once: of degree below 2, and of degree 2. */
    private final int[] leaves;

    private final int[] links;
    private int leafCount;
    private int linkCount;

    Peeling(QuotientGraph graph) {
        pool = graph.pool;
        starts = graph.starts;
        lengths = graph.lengths;
        leaves = new int[graph.variableCount];
        links = new int[graph.variableCount];
        for (int vertex = 0; vertex < graph.variableCount; vertex++) {
            if (lengths[vertex] == 2) {
                links[linkCount++] = vertex;
            } else if (lengths[vertex] < 2 && !graph.dense[vertex]) {
                leaves[leafCount++] = vertex;
            }
        }
    }

    /** Takes a vertex out of its neighbours' lists and returns it, with its own list intact; or returns {@link #NONE}. */
    int next() {
        if (leafCount > 0) {
            int leaf = leaves[--leafCount];
            if (lengths[leaf] == 1) {
                unlink(pool[starts[leaf]], leaf);
            }
            return leaf;
        }
        while (linkCount > 0) {
            int link = links[--linkCount];
            // Otherwise it has left as a leaf.
            if (lengths[link] == 2) {
                bypass(link, pool[starts[link]], pool[starts[link] + 1]);
                return link;
            }
        }
        return NONE;
    }

    private void bypass(int link, int first, int second) {
        boolean adjacent = lengths[first] < lengths[second] ? find(first, second) != NONE : find(second, first) != NONE;
        if (adjacent) {
            unlink(first, link);
            unlink(second, link);
        } else {
            pool[find(first, link)] = second;
            pool[find(second, link)] = first;
        }
    }

    private void unlink(int vertex, int neighbour) {
        int at = find(vertex, neighbour);
        int length = --lengths[vertex];
        pool[at] = pool[starts[vertex] + length];
        if (length == 2) {
            links[linkCount++] = vertex;
        } else if (length == 1) {
            leaves[leafCount++] = vertex;
        }
    }

    private int find(int vertex, int neighbour) {
        for (int p = starts[vertex], end = p + lengths[vertex]; p < end; p++) {
            if (pool[p] == neighbour) {
                return p;
            }
        }
        return NONE;
    }
}
