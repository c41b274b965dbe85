package dev.ladder.internal.symbolic.fill;

import static dev.ladder.internal.symbolic.EliminationTree.ROOT;

import dev.ladder.internal.symbolic.EliminationTree;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;

/**
 * The columns of a Cholesky factor, gathered into runs that are stored with one row structure and so can be worked on
 * as dense blocks. Columns whose structures nearly agree are joined at the price of some stored zeros (Ashcraft and
 * Grimes, ACM TOMS 15, 1989). Children come before their parents, and each subtree is one run of supernodes.
 *
 * @param order the vertex at each column; it causes the same fill as the tree's order
 * @param starts the first column of each supernode, followed by the number of columns
 * @param rows for each supernode, the rows below its own columns, ascending
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
public record Supernodes(int[] order, int[] starts, int[][] rows) {
    private static final Relaxation FOR_PANELS = new Relaxation(2, 0.04, 0.5);

    /**
     * The zeros that a block may store. A narrow one is all overhead, so it may have so many columns' worth, as long as
     * their share lies between the two given.
     */
    public record Relaxation(double zeroColumns, double leastShare, double mostShare) {
        double share(long width) {
            return Math.clamp(zeroColumns / width, leastShare, mostShare);
        }
    }

    /** Finds the supernodes of a graph, given its elimination tree, with the few zeros that suit a CPU. */
    public static Supernodes of(Pattern graph, EliminationTree tree) {
        return of(graph, tree, FOR_PANELS);
    }

    public static Supernodes of(Pattern graph, EliminationTree tree, Relaxation relaxation) {
        int[] parents = tree.parents();
        int[] tops = amalgamate(tree, relaxation);
        // Sorting a postorder by each supernode's top column gives a postorder of the supernodes.
        int[] nodes = Permutations.sortedByKey(Permutations.identity(tops.length), tops, tops.length);
        int[] starts = new int[tops.length + 1];
        int count = 0;
        for (int column = 0; column < nodes.length; column++) {
            if (tops[nodes[column]] == nodes[column]) {
                starts[++count] = column + 1;
            }
        }
        int[][] rows = new int[count][];
        Arrays.setAll(rows, s -> new int[tree.counts()[nodes[starts[s + 1] - 1]] - 1]);
        Supernodes supernodes =
                new Supernodes(Permutations.select(tree.order(), nodes), Arrays.copyOf(starts, count + 1), rows);
        supernodes.listRows(graph, EliminationTree.renumber(parents, nodes));
        return supernodes;
    }

    /** Returns the number of supernodes. */
    public int count() {
        return rows.length;
    }

    /** Returns, for each node, the highest node of its supernode. */
    private static int[] amalgamate(EliminationTree tree, Relaxation relaxation) {
        int[] parents = tree.parents();
        int[] counts = tree.counts();
        int size = parents.length;
        int[] widths = new int[size];
        long[] entries = new long[size];
        Arrays.fill(widths, 1);
        Arrays.setAll(entries, node -> counts[node]);
        int[] tops = Permutations.identity(size);
        for (int child : childrenByParentTallestFirst(tree)) {
            int parent = parents[child];
            long width = (long) widths[child] + widths[parent];
            long stored = width * (width - 1) / 2 + width * counts[parent];
            long zeros = stored - entries[child] - entries[parent];
            boolean addsNoZero = counts[child] == widths[parent] + counts[parent];
            if (addsNoZero || zeros <= stored * relaxation.share(width)) {
                widths[parent] += widths[child];
                entries[parent] += entries[child];
                tops[child] = parent;
            }
        }
        for (int node = size - 1; node >= 0; node--) {
            tops[node] = tops[tops[node]];
        }
        return tops;
    }

    private static int[] childrenByParentTallestFirst(EliminationTree tree) {
        int size = tree.parents().length;
        int[] children = new int[size];
        int[] shortfalls = new int[size];
        int count = 0;
        for (int node = 0; node < size; node++) {
            children[count] = node;
            count += tree.parents()[node] == ROOT ? 0 : 1;
            shortfalls[node] = size - tree.counts()[node];
        }
        int[] tallestFirst = Permutations.sortedByKey(Arrays.copyOf(children, count), shortfalls, size);
        return Permutations.sortedByKey(tallestFirst, tree.parents(), size);
    }

    /** Row i belongs to every supernode on the paths from i's earlier neighbours up to i. */
    private void listRows(Pattern graph, int[] parents) {
        int[] positions = Permutations.inverse(order);
        int[] owners = new int[order.length];
        for (int supernode = 0; supernode < count(); supernode++) {
            Arrays.fill(owners, starts[supernode], starts[supernode + 1], supernode);
        }
        int[] listed = new int[count()];
        int[] latestRow = new int[count()];
        for (int row = 0; row < order.length; row++) {
            for (int p = graph.pointers()[order[row]], end = graph.pointers()[order[row] + 1]; p < end; p++) {
                int supernode = owners[positions[graph.indices()[p]]];
                while (supernode < owners[row] && latestRow[supernode] != row) {
                    latestRow[supernode] = row;
                    rows[supernode][listed[supernode]++] = row;
                    supernode = owners[parents[starts[supernode + 1] - 1]];
                }
            }
        }
    }
}
