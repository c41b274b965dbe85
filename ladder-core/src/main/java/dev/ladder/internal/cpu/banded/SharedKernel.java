package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Substitutes with one tridiagonal matrix that exchanged no rows, for sides whose width is a multiple of {@link #PACKS}
 * packs. It rounds as {@link EliminationKernel} does, but loads each coefficient once and keeps a row in registers.
 */
interface SharedKernel {
    Variants<SharedKernel> VARIANTS = Variants.of(SharedTemplate.class);

    int PACKS = 4;

    static boolean suits(Band band) {
        return band.half == 1 && band.width == 1 && band.firstExchange == band.end();
    }

    void forward(Band band, Sides sides, int fromRow, int toRow);

    /** Returns false if some side may have failed. */
    boolean backward(Band band, Sides sides, int fromRow, int toRow);

    /** Eliminates all rows of {@link #PACKS} sides that are one pack wide, and lie as the planes of a {@link Ring}. */
    void forwardInPlanes(Band band, Sides sides);

    /** Solves such planes above {@code toRow}. Returns false if some side may have failed. */
    boolean backwardInPlanes(Band band, Sides sides, int toRow);

    /** The same for a quarter as many rows as a tile has, while it copies the tile's pack of real lines into a plane. */
    boolean backwardAndLoad(Band band, Sides sides, int toRow, Memory memory, Tile tile);
}
