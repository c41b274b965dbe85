package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** How elimination reads the planes of a {@link Band}. */
final class Planes {
    private Planes() {}

    /** Loads the band's entries for the sides at {@code at}; see {@link Sides#shiftTo}. */
    static Value entry(Memory band, int plane, int at, int shift) {
        return shift == 0 ? Value.loadPack(band, plane + at) : Value.broadcast(band, plane + (at >> shift));
    }

    /** Loads what the step for the neighbouring row stored. In a band of one pack, that step was the last one, and kept it. */
    static Value recall(Value kept, Memory memory, int index, int width) {
        return width == Value.lanes() ? kept : Value.loadPack(memory, index);
    }
}
