package dev.ladder.internal.symbolic;

import java.util.Arrays;

/**
 * The elimination tree of a graph under some order, with the column counts of its Cholesky factor L (Liu, SIAM J.
 * Matrix Anal. Appl. 11, 1990). The parent of j is the first row below the diagonal in column j of L.
 *
 * <p>Nodes are numbered in postorder, which causes the same fill as the order given and keeps each subtree together.
 *
 * @param order the vertex that each node stands for
 * @param parents the parent of each node, or {@link #ROOT}
 * @param counts the entries in each column of L, with the diagonal
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
public record EliminationTree(int[] order, int[] parents, int[] counts) {
    /** The parent of a node that has none. */
    public static final int ROOT = -1;

    private static final int NONE = -1;

    /** Analyses the elimination of a graph's vertices in the given order, in nearly linear time. */
    public static EliminationTree of(Pattern graph, int[] order) {
        int[] parents = findParents(graph, order);
        int[] postorder = postorder(parents);
        int[] vertices = Permutations.select(order, postorder);
        int[] renumbered = renumber(parents, postorder);
        return new EliminationTree(vertices, renumbered, countColumns(graph, vertices, renumbered));
    }

    /** Returns the number of entries in L, with the diagonal. */
    public long entries() {
        long entries = 0;
        for (int count : counts) {
            entries += count;
        }
        return entries;
    }

    /** Returns the real floating-point operations of a Cholesky factorization. */
    public double flops() {
        double flops = 0;
        for (int count : counts) {
            flops += (double) count * count;
        }
        return flops;
    }

    /** Returns those of an LU factorization with L's structure on both sides. */
    public double luFlops() {
        return luFlops(flops(), entries(), counts.length);
    }

    /** A column of L with c entries below the diagonal, and its mirror in U, take c divisions and 2c² other flops. */
    public static double luFlops(double choleskyFlops, long entries, int order) {
        return 2 * choleskyFlops - 3.0 * entries + order;
    }

    public CholeskyPlan asPlan(Ordering ordering) {
        return new CholeskyPlan(order, treeStarts(), ordering, entries(), flops());
    }

    private int[] treeStarts() {
        int[] starts = new int[parents.length + 1];
        int trees = 0;
        for (int node = 0; node < parents.length; node++) {
            if (parents[node] == ROOT) {
                starts[++trees] = node + 1;
            }
        }
        return Arrays.copyOf(starts, trees + 1);
    }

    /** Returns a postorder of a forest whose parents follow their children. Siblings keep their order. */
    public static int[] postorder(int[] parents) {
        int size = parents.length;
        int[] descendants = new int[size];
        for (int node = 0; node < size; node++) {
            if (parents[node] != ROOT) {
                descendants[parents[node]] += descendants[node] + 1;
            }
        }
        // From the top down, each subtree takes the last free places in its parent's range; the roots share slot 0.
        int[] freeEnd = new int[size + 1];
        freeEnd[0] = size;
        int[] postorder = new int[size];
        for (int node = size - 1; node >= 0; node--) {
            int place = freeEnd[parents[node] + 1] - 1;
            freeEnd[parents[node] + 1] = place - descendants[node];
            freeEnd[node + 1] = place;
            postorder[place] = node;
        }
        return postorder;
    }

    /** Returns the parents of a forest whose nodes are put in a new order. */
    public static int[] renumber(int[] parents, int[] order) {
        int[] positions = Permutations.inverse(order);
        int[] renumbered = new int[order.length];
        for (int node = 0; node < order.length; node++) {
            int parent = parents[order[node]];
            renumbered[node] = parent == ROOT ? ROOT : positions[parent];
        }
        return renumbered;
    }

    /** Node k adopts the root of every earlier subtree that holds one of its neighbours. */
    private static int[] findParents(Pattern graph, int[] order) {
        int[] pointers = graph.pointers();
        int[] indices = graph.indices();
        int[] positions = Permutations.inverse(order);
        int[] parents = new int[order.length];
        int[] links = Permutations.identity(order.length);
        for (int node = 0; node < order.length; node++) {
            parents[node] = ROOT;
            for (int p = pointers[order[node]], end = pointers[order[node] + 1]; p < end; p++) {
                int neighbour = positions[indices[p]];
                int root = neighbour < node ? findRoot(links, neighbour) : node;
                if (root != node) {
                    parents[root] = node;
                    links[root] = node;
                }
            }
        }
        return parents;
    }

    /**
     * Row i of L is a subtree: the union of the paths from i's earlier neighbours up to i. Put +1 on each of those
     * neighbours and on i, -1 on the common ancestor of each two that are consecutive in postorder, and -1 on i's
     * parent; the sum over a node's descendants is then 1 inside that subtree and 0 outside (Gilbert, Ng and Peyton,
     * SIAM J. Matrix Anal. Appl. 15, 1994).
     */
    private static int[] countColumns(Pattern graph, int[] order, int[] parents) {
        int[] pointers = graph.pointers();
        int[] indices = graph.indices();
        int[] positions = Permutations.inverse(order);
        int[] counts = new int[order.length];
        int[] links = Permutations.identity(order.length);
        int[] latestInRow = new int[order.length];
        Arrays.fill(latestInRow, NONE);
        for (int node = 0; node < order.length; node++) {
            int count = latestInRow[node] == NONE ? 1 : 0;
            for (int p = pointers[order[node]], end = pointers[order[node] + 1]; p < end; p++) {
                int row = positions[indices[p]];
                if (row > node) {
                    count++;
                    if (latestInRow[row] != NONE) {
                        counts[findRoot(links, latestInRow[row])]--;
                    }
                    latestInRow[row] = node;
                }
            }
            counts[node] += count;
            if (parents[node] != ROOT) {
                links[node] = parents[node];
                counts[parents[node]] += counts[node] - 1;
            }
        }
        return counts;
    }

    /** Follows links to their end, halving the path. */
    private static int findRoot(int[] links, int start) {
        int node = start;
        while (links[node] != node) {
            links[node] = links[links[node]];
            node = links[node];
        }
        return node;
    }
}
