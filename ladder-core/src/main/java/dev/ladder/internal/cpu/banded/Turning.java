package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Transposition;
import dev.ladder.internal.memory.Memory;

/**
 * One step of a {@link Transposition} between four lines, {@code gap} reals apart, and a plane whose rows are {@code
 * width} scalars apart. It takes a vector from each line, {@code along} reals from its start. If the width is a
 * constant, a loop along the lines needs no bounds checks.
 */
final class Turning {
    private Turning() {}

    @Inline
    static void intoPlane(Memory memory, long line, long gap, Memory planes, int place, int width, int along) {
        Real a = Real.load(memory, line + along);
        Real b = Real.load(memory, line + gap + along);
        Real c = Real.load(memory, line + 2 * gap + along);
        Real d = Real.load(memory, line + 3 * gap + along);
        Transposition.storeFour(a, b, c, d, planes, 0, odd(width), 2L * width, place + along * width);
    }

    @Inline
    static void outOfPlane(Memory memory, long line, long gap, Memory planes, int place, int width, int along) {
        int at = place + along * width;
        Real a = Real.load(planes, at);
        Real b = Real.load(planes, at + odd(width));
        Real c = Real.load(planes, at + 2 * width);
        Real d = Real.load(planes, at + (2 * width + odd(width)));
        Transposition.storeFour(a, b, c, d, memory, line, gap, 2 * gap, along);
    }

    /** See {@link Tile#aimSquares}. */
    @Inline
    private static int odd(int width) {
        return Value.parts() == 1 ? width : Value.lanes();
    }
}
