package dev.ladder.internal.symbolic.ordering;

import dev.ladder.internal.symbolic.IndexedHeap;
import java.util.Arrays;

/**
 * A split of a graph's vertices into two sides and a separator, with no edge from side to side.
 *
 * <p>It is improved by passes in the manner of Fiduccia and Mattheyses, each towards one side: a separator vertex moves
 * to that side and draws its neighbours on the other into the separator. A pass climbs out of local minima, and is then
 * undone back to the best split that it met (Ashcraft and Liu, SIAM J. Matrix Anal. Appl. 19, 1998).
 */
final class Separator {
    static final byte LEFT = 0;
    static final byte RIGHT = 1;
    static final byte MIDDLE = 2;

    /** The most moves in a row that a pass makes without finding a better split. */
    private static final int PATIENCE = 600;

    private static final int MOST_PASSES = 20;

    /** {@link #LEFT}, {@link #RIGHT} or {@link #MIDDLE}, by vertex. */
    final byte[] parts;

    private final int[] pointers;
    private final int[] indices;
    private final int[] weights;
    private final int[] partWeights = new int[3];
    private final IndexedHeap moves;
    /** The separator's vertices; during a pass, also those that have been in it. */
    private int[] members = new int[64];

    private int memberCount;
    /** The vertices whose part changed in this pass, each by one step towards the pass's side. */
    private int[] journal = new int[64];

    private int journalSize;

    /** Takes over a valid split. The heap is scratch space, with room for every vertex. */
    Separator(WeightedGraph graph, byte[] parts, IndexedHeap moves) {
        this.parts = parts;
        this.moves = moves;
        pointers = graph.graph().pointers();
        indices = graph.graph().indices();
        weights = graph.vertexWeights();
        for (int vertex = 0; vertex < parts.length; vertex++) {
            partWeights[parts[vertex]] += weights[vertex];
            if (parts[vertex] == MIDDLE) {
                addMember(vertex);
            }
        }
    }

    /** Returns the separator's weight, raised smoothly for imbalance; infinite when a side is empty. */
    double cost() {
        if (partWeights[LEFT] == 0 || partWeights[RIGHT] == 0) {
            return Double.POSITIVE_INFINITY;
        }
        double total = partWeights[LEFT] + partWeights[RIGHT] + partWeights[MIDDLE];
        double imbalance = (partWeights[LEFT] - partWeights[RIGHT]) / total;
        return partWeights[MIDDLE] / (1 - imbalance * imbalance);
    }

    /** Runs passes towards each side in turn, the lighter first, until neither gains. */
    void refine() {
        byte side = partWeights[LEFT] <= partWeights[RIGHT] ? LEFT : RIGHT;
        int failures = 0;
        for (int pass = 0; pass < MOST_PASSES && failures < 2; pass++) {
            failures = passTowards(side) ? 0 : failures + 1;
            side = opposite(side);
        }
    }

    private static byte opposite(byte side) {
        return side == LEFT ? RIGHT : LEFT;
    }

    private boolean passTowards(byte side) {
        byte other = opposite(side);
        for (int k = 0; k < memberCount; k++) {
            moves.offer(members[k], growth(members[k], other));
        }
        int patience = Math.min(3 * memberCount, PATIENCE);
        double best = cost();
        int bestJournalSize = 0;
        journalSize = 0;
        for (int idle = 0; idle < patience && !moves.isEmpty() && partWeights[other] > 0; idle++) {
            move(moves.poll(), side);
            if (cost() < best) {
                best = cost();
                bestJournalSize = journalSize;
                idle = 0;
            }
        }
        moves.clear();
        while (journalSize > bestJournalSize) {
            int vertex = journal[--journalSize];
            assign(vertex, parts[vertex] == side ? MIDDLE : other);
        }
        dropFormerMembers();
        return bestJournalSize > 0;
    }

    /** Returns the weight that the separator would gain if a vertex left it, drawing in its neighbours on a side. */
    private int growth(int vertex, byte drawnSide) {
        int growth = -weights[vertex];
        for (int p = pointers[vertex], end = pointers[vertex + 1]; p < end; p++) {
            if (parts[indices[p]] == drawnSide) {
                growth += weights[indices[p]];
            }
        }
        return growth;
    }

    private void move(int vertex, byte side) {
        byte other = opposite(side);
        record(vertex, side);
        for (int p = pointers[vertex], end = pointers[vertex + 1]; p < end; p++) {
            if (parts[indices[p]] == other) {
                drawIn(indices[p], other);
            }
        }
    }

    private void drawIn(int vertex, byte from) {
        record(vertex, MIDDLE);
        addMember(vertex);
        int growth = -weights[vertex];
        for (int p = pointers[vertex], end = pointers[vertex + 1]; p < end; p++) {
            int neighbour = indices[p];
            if (parts[neighbour] == from) {
                growth += weights[neighbour];
            } else if (parts[neighbour] == MIDDLE) {
                moves.offer(neighbour, moves.key(neighbour) - weights[vertex]);
            }
        }
        moves.offer(vertex, growth);
    }

    private void record(int vertex, byte part) {
        if (journalSize == journal.length) {
            journal = Arrays.copyOf(journal, 2 * journalSize);
        }
        journal[journalSize++] = vertex;
        assign(vertex, part);
    }

    private void assign(int vertex, byte part) {
        partWeights[parts[vertex]] -= weights[vertex];
        partWeights[part] += weights[vertex];
        parts[vertex] = part;
    }

    private void addMember(int vertex) {
        if (memberCount == members.length) {
            members = Arrays.copyOf(members, 2 * memberCount);
        }
        members[memberCount++] = vertex;
    }

    private void dropFormerMembers() {
        int kept = 0;
        for (int k = 0; k < memberCount; k++) {
            if (parts[members[k]] == MIDDLE) {
                members[kept++] = members[k];
            }
        }
        memberCount = kept;
    }
}
