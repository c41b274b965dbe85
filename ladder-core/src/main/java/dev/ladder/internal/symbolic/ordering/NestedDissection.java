package dev.ladder.internal.symbolic.ordering;

import dev.ladder.internal.symbolic.Interrupts;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Orders a graph by numbering a small separator last and treating the two sides alike (George, SIAM J. Numer. Anal. 10,
 * 1973). Small pieces are ordered by minimum degree, with the separators around them as a halo.
 *
 * <p>A piece is a range of the order being built, which each step rearranges in place.
 */
public final class NestedDissection {
    private static final int LARGEST_LEAF = 120;
    /** A split that leaves more than this share on one side is no progress, and repeating it would be quadratic. */
    private static final double LARGEST_SIDE = 0.95;

    /** About the operations that a split takes. */
    private static final int WORK_PER_VERTEX = 400;

    private static final int OUTSIDE = -1;

    private final Pattern graph;
    private final int[] order;
    /** Each vertex's number within the piece at hand. */
    private final int[] localOf;

    private final int[] halo;
    private final MultilevelBisection bisection;
    private final Deque<Piece> pieces = new ArrayDeque<>();

    private record Piece(int from, int size) {}

    private NestedDissection(Pattern graph) {
        this.graph = graph;
        order = Permutations.identity(graph.order());
        localOf = new int[graph.order()];
        halo = new int[graph.order()];
        bisection = new MultilevelBisection(graph.order());
        Arrays.fill(localOf, OUTSIDE);
    }

    /** Orders a graph's vertices for a symmetric elimination. Dense vertices come last. */
    public static int[] order(Pattern graph) {
        return Objects.requireNonNull(orderIfSeparable(graph, Integer.MAX_VALUE));
    }

    /** The same, but gives up with null at a separator of more vertices than these. */
    public static int @Nullable [] orderIfSeparable(Pattern graph, int mostVertices) {
        NestedDissection dissection = new NestedDissection(graph);
        dissection.setDenseVerticesAside();
        Interrupts interrupts = new Interrupts();
        while (!dissection.pieces.isEmpty()) {
            Piece piece = dissection.pieces.pop();
            interrupts.after((long) WORK_PER_VERTEX * piece.size());
            if (!dissection.dissect(piece, mostVertices)) {
                return null;
            }
        }
        return dissection.order;
    }

    private void setDenseVerticesAside() {
        int threshold = graph.denseThreshold();
        int[] groups = new int[graph.order()];
        Arrays.setAll(groups, vertex -> graph.count(vertex) > threshold ? 1 : 0);
        regroup(new Piece(0, graph.order()), groups, 1);
    }

    private boolean dissect(Piece piece, int mostVertices) {
        if (piece.size() <= LARGEST_LEAF) {
            orderLeaf(piece);
            return true;
        }
        Pattern subgraph = subgraph(piece);
        int[] groups = new int[piece.size()];
        int groupCount = groupComponents(subgraph, groups);
        if (groupCount > 1) {
            regroup(piece, groups, groupCount);
            return true;
        }
        byte[] parts = bisection.split(subgraph).parts;
        int[] sizes = new int[3];
        for (int vertex = 0; vertex < parts.length; vertex++) {
            groups[vertex] = parts[vertex];
            sizes[parts[vertex]]++;
        }
        if (sizes[Separator.MIDDLE] > mostVertices) {
            return false;
        }
        int left = sizes[Separator.LEFT];
        int right = sizes[Separator.RIGHT];
        if (Math.min(left, right) == 0 || Math.max(left, right) > LARGEST_SIDE * piece.size()) {
            orderLeaf(piece);
        } else {
            regroup(piece, groups, Separator.MIDDLE);
        }
        return true;
    }

    /** Sorts a piece by group. Groups below {@code openGroups} become pieces; that group itself stays as it is. */
    private void regroup(Piece piece, int[] groups, int openGroups) {
        rearrange(piece, Permutations.sortedByKey(Permutations.identity(piece.size()), groups, openGroups + 1));
        int[] sizes = new int[openGroups + 1];
        for (int group : groups) {
            sizes[group]++;
        }
        int from = piece.from();
        for (int group = 0; group < openGroups; group++) {
            pieces.push(new Piece(from, sizes[group]));
            from += sizes[group];
        }
    }

    private void rearrange(Piece piece, int[] localOrder) {
        int[] vertices = Arrays.copyOfRange(order, piece.from(), piece.from() + piece.size());
        System.arraycopy(Permutations.select(vertices, localOrder), 0, order, piece.from(), piece.size());
    }

    /** Labels the connected components, letting small ones share a label up to the size of a leaf. */
    private static int groupComponents(Pattern subgraph, int[] groups) {
        boolean[] reached = new boolean[groups.length];
        int[] queue = new int[groups.length];
        int queued = 0;
        int group = 0;
        int groupStart = 0;
        for (int root = 0; root < groups.length; root++) {
            if (reached[root]) {
                continue;
            }
            int first = queued;
            queued = subgraph.searchBreadthFirst(root, reached, queue, first);
            if (first > 0 && queued - groupStart > LARGEST_LEAF) {
                group++;
                groupStart = first;
            }
            for (int k = first; k < queued; k++) {
                groups[queue[k]] = group;
            }
        }
        return group + 1;
    }

    private Pattern subgraph(Piece piece) {
        number(piece);
        Pattern subgraph = edgesOf(piece, piece.size());
        forget(order, piece.from(), piece.size());
        return subgraph;
    }

    private void orderLeaf(Piece piece) {
        int[] pointers = graph.pointers();
        int[] indices = graph.indices();
        number(piece);
        int haloSize = 0;
        for (int k = piece.from(); k < piece.from() + piece.size(); k++) {
            for (int p = pointers[order[k]], end = pointers[order[k] + 1]; p < end; p++) {
                if (localOf[indices[p]] == OUTSIDE) {
                    localOf[indices[p]] = piece.size() + haloSize;
                    halo[haloSize++] = indices[p];
                }
            }
        }
        Pattern withHalo = edgesOf(piece, piece.size() + haloSize).graph();
        forget(order, piece.from(), piece.size());
        forget(halo, 0, haloSize);
        rearrange(piece, MinimumDegree.orderInterior(withHalo, piece.size()));
    }

    private void number(Piece piece) {
        for (int local = 0; local < piece.size(); local++) {
            localOf[order[piece.from() + local]] = local;
        }
    }

    private void forget(int[] vertices, int from, int count) {
        for (int k = from; k < from + count; k++) {
            localOf[vertices[k]] = OUTSIDE;
        }
    }

    /** Returns the edges from a piece's vertices to the numbered vertices, of which there are {@code localCount}. */
    private Pattern edgesOf(Piece piece, int localCount) {
        int[] pointers = graph.pointers();
        int[] indices = graph.indices();
        int capacity = 0;
        for (int local = 0; local < piece.size(); local++) {
            capacity += graph.count(order[piece.from() + local]);
        }
        int[] starts = new int[localCount + 1];
        int[] neighbours = new int[capacity];
        int size = 0;
        for (int local = 0; local < piece.size(); local++) {
            int vertex = order[piece.from() + local];
            for (int p = pointers[vertex], end = pointers[vertex + 1]; p < end; p++) {
                if (localOf[indices[p]] != OUTSIDE) {
                    neighbours[size++] = localOf[indices[p]];
                }
            }
            starts[local + 1] = size;
        }
        Arrays.fill(starts, piece.size() + 1, localCount + 1, size);
        return new Pattern(localCount, starts, neighbours);
    }
}
