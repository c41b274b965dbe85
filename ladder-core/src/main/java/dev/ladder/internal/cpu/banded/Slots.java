package dev.ladder.internal.cpu.banded;

/** What each slot of a thread's scratch space holds. */
final class Slots {
    static final int BAND = 0;
    static final int SIDES = 1;
    static final int RING = 2;

    /** The short system of a {@link Partition}, with its side. */
    static final int REDUCED = 3;

    private Slots() {}
}
