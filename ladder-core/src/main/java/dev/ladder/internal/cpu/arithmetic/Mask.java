package dev.ladder.internal.cpu.arithmetic;

/** One truth value per lane. See {@link Value} for the rules of use. */
public final class Mask {
    private Mask() {}

    public native Mask and(Mask other);

    public native Mask or(Mask other);

    public native Mask not();

    public native boolean any();

    public native boolean all();

    /** Returns lane k's value in bit k. */
    public native long bits();
}
