package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/**
 * Right-hand sides laid out like a plane of a {@link Band}: one for each of its matrices, or any power of two of them
 * for a band of one matrix.
 */
public record Sides(Memory memory, int start, int order, int width) {
    /** Takes memory of at least {@link #length} scalars. */
    public Sides(Memory memory, int order, int width) {
        this(memory, Band.ABOVE * width, order, width);
    }

    /** Returns the first of some planes, which {@link #next} steps through. */
    public static Sides in(Scratch scratch, ElementType<?> type, int planes, int order, int width) {
        return new Sides(scratch.scalars(Slots.SIDES, type, planes * length(order, width)), order, width);
    }

    public static long length(int order, int width) {
        return Band.planeLength(order, width);
    }

    /** Returns the position in the plane after the last row. */
    public int end() {
        return order * width;
    }

    public Sides next() {
        return new Sides(memory, start + (int) length(order, width), order, width);
    }

    /** Returns the shift that turns a position here into one in the band. */
    public int shiftTo(Band band) {
        return Integer.numberOfTrailingZeros(width) - Integer.numberOfTrailingZeros(band.width);
    }
}
