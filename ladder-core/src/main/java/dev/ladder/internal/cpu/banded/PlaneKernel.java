package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** Fills and inspects the positions from {@code from} up to {@code to} of packed scratch space. */
interface PlaneKernel {
    Variants<PlaneKernel> VARIANTS = Variants.of(PlaneTemplate.class);

    void fill(Memory memory, int from, int to, double value);

    /** Adds the entries to those {@code distance} further on, and leaves zeros. */
    void move(Memory memory, int from, int to, int distance);

    boolean allFiniteAndNonzero(Memory memory, int from, int to);

    /** Returns the first row in which one of {@code width} systems has a zero, or -1. */
    int firstZero(Memory memory, int from, int to, int width, int system);

    /** Returns whether one of {@code width} systems has only finite entries. */
    boolean isFinite(Memory memory, int from, int to, int width, int system);

    /** Returns the status code that one matrix's pivots earn, with rows numbered as in the band. */
    default int pivotCode(Band band, int system) {
        int from = band.diagonal(0);
        int zero = firstZero(band.memory, from, from + band.end(), band.width, system);
        if (zero >= 0) {
            return Codes.breakdownAt(zero);
        }
        return isFinite(band.memory, from, from + band.end(), band.width, system) ? Codes.OK : Codes.NOT_FINITE;
    }

    /** Returns the status code of one solved side. */
    default int solutionCode(Band band, Sides sides, int side) {
        int end = sides.start() + band.order * sides.width();
        return isFinite(sides.memory(), sides.start(), end, sides.width(), side) ? Codes.OK : Codes.NOT_FINITE;
    }
}
