package dev.ladder.internal.symbolic.ordering;

import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;

/**
 * Groups of variables with the same neighbours, which minimum degree treats as one and eliminates together. Candidates
 * are found by hashing their lists (Ashcraft, SIAM J. Sci. Comput. 16, 1995).
 */
final class Supervariables {
    private static final int NONE = -1;

    /** The size of the group that a variable leads, or its negative; 0 once it follows another. */
    final int[] weights;

    private final QuotientGraph graph;
    /** Each group is a ring. */
    private final int[] nextMember;

    private final int[] hashes;
    private final int[] firstInSlot;
    private final int[] nextInSlot;
    private final long[] listedIn;
    private long comparison;

    Supervariables(QuotientGraph graph) {
        int count = graph.variableCount;
        this.graph = graph;
        weights = new int[count];
        nextMember = Permutations.identity(count);
        hashes = new int[count];
        firstInSlot = new int[Integer.highestOneBit(Math.clamp(count, 1, 1 << 12))];
        nextInSlot = new int[count];
        listedIn = new long[graph.starts.length];
        Arrays.fill(weights, 1);
        Arrays.fill(firstInSlot, NONE);
    }

    /**
     * Merges a variable into an equal one offered since the last {@link #withdraw}, or else remembers it.
     *
     * @return whether it was merged
     */
    boolean offer(int variable, int hash) {
        int slot = hash & (firstInSlot.length - 1);
        for (int other = firstInSlot[slot]; other != NONE; other = nextInSlot[other]) {
            if (hashes[other] == hash && haveEqualLists(variable, other)) {
                merge(variable, other);
                return true;
            }
        }
        hashes[variable] = hash;
        nextInSlot[variable] = firstInSlot[slot];
        firstInSlot[slot] = variable;
        return false;
    }

    /** Forgets an offered variable, with all that share its slot. */
    void withdraw(int variable) {
        firstInSlot[hashes[variable] & (firstInSlot.length - 1)] = NONE;
    }

    /** Writes a leader and its followers into an order, and returns the next free position. */
    int appendMembers(int leader, int[] order, int from) {
        int position = from;
        int member = leader;
        do {
            order[position++] = member;
            member = nextMember[member];
        } while (member != leader);
        return position;
    }

    private void merge(int follower, int leader) {
        int afterLeader = nextMember[leader];
        nextMember[leader] = nextMember[follower];
        nextMember[follower] = afterLeader;
        weights[leader] += weights[follower];
        weights[follower] = 0;
    }

    private boolean haveEqualLists(int first, int second) {
        int length = graph.lengths[first];
        if (length != graph.lengths[second]) {
            return false;
        }
        int[] pool = graph.pool;
        comparison++;
        for (int p = graph.starts[first], end = p + length; p < end; p++) {
            listedIn[pool[p]] = comparison;
        }
        for (int p = graph.starts[second], end = p + length; p < end; p++) {
            if (listedIn[pool[p]] != comparison) {
                return false;
            }
        }
        return true;
    }
}
