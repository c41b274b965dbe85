package dev.ladder.internal.cpu.banded.elimination;

/** What each slot of a thread's scratch space holds. */
public final class Slots {
    public static final int BAND = 0;
    public static final int SIDES = 1;

    /** The factors with exchanges, or a pipeline's ring. */
    public static final int LARGE = 2;

    /** The equilibrated matrices of a group that also has certified ones, or the short system of a partition. */
    public static final int SECOND_BAND = 3;

    private Slots() {}
}
