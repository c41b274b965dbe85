package dev.ladder.internal.pivoting.band;

/**
 * The order 0, m - 1, 1, m - 2, ... of a ring's unknowns. Neighbours on the ring are at most two places apart in it, so
 * a periodic matrix becomes a band of twice the width, which exchanges make as safe as any other.
 */
public final class Folding {
    private Folding() {}

    public static int place(int unknown, int order) {
        return unknown < order - unknown ? 2 * unknown : 2 * (order - 1 - unknown) + 1;
    }

    public static int unknown(int place, int order) {
        return place % 2 == 0 ? place / 2 : order - 1 - place / 2;
    }
}
