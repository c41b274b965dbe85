package dev.ladder.internal.front;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Cuts the members that a fast method has left into parts, to be copied for a slower one. */
public final class Leftovers {
    /** So many fill the lanes. */
    private static final int LEAST_MEMBERS = 16;

    private Leftovers() {}

    /** Returns how many members of so many entries make a part of about {@code entriesAtOnce}. */
    public static int atOnce(long entries, long entriesAtOnce) {
        return (int) Math.max(entriesAtOnce / entries, entries < entriesAtOnce ? LEAST_MEMBERS : 1);
    }

    /** Lists the members of a set, up to {@code most} in each part. */
    public static List<int[]> inParts(BitSet members, int most) {
        List<int[]> parts = new ArrayList<>();
        int member = -1;
        for (int left = members.cardinality(); left > 0; left -= most) {
            int[] part = new int[Math.min(left, most)];
            for (int k = 0; k < part.length; k++) {
                member = members.nextSetBit(member + 1);
                part[k] = member;
            }
            parts.add(part);
        }
        return parts;
    }
}
