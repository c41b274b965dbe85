package dev.ladder.internal.cpu.banded.elimination;

import java.util.BitSet;

/** The lines, from some first one on, that a quick method has left to a more careful one. */
public final class Backlog {
    private final int origin;
    private final BitSet lines = new BitSet(0);

    public Backlog(int origin) {
        this.origin = origin;
    }

    public void add(int from, int to) {
        lines.set(from - origin, to - origin);
    }

    public boolean isEmpty() {
        return lines.isEmpty();
    }

    /** Returns the first line that is left from this one on, or -1. */
    public int next(int line) {
        int next = lines.nextSetBit(line - origin);
        return next < 0 ? -1 : origin + next;
    }

    /** Returns the first line from this one on that is not left. */
    public int endOfRun(int line) {
        return origin + lines.nextClearBit(line - origin);
    }
}
