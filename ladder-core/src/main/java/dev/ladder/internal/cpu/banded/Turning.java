package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Transposition;
import dev.ladder.internal.memory.Memory;

/**
 * One step of a {@link Transposition} between four or eight lines, {@code gap} reals apart, and a plane whose rows are {@code
 * width} scalars apart. It takes a vector from each line, {@code along} reals from its start. If the width is a
 * constant, a loop along the lines needs no bounds checks.
 */
final class Turning {
    private Turning() {}

    @Inline
    static void intoPlane(Memory memory, long line, long gap, Memory planes, int place, int width, int along) {
        Transposition.intoScratch(memory, line, gap, along, planes, place + along * width, odd(width), 2 * width);
    }

    @Inline
    static void outOfPlane(Memory memory, long line, long gap, Memory planes, int place, int width, int along) {
        Transposition.outOfScratch(memory, line, gap, along, planes, place + along * width, odd(width), 2 * width);
    }

    /** See {@link Tile#aimSquares}. */
    @Inline
    private static int odd(int width) {
        return Value.parts() == 1 ? width : Value.lanes();
    }
}
