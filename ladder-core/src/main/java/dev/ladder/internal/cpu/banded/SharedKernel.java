package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.specialiser.Specialised;

/**
 * Substitutes with one tridiagonal matrix that exchanged no rows, for sides whose width is a multiple of {@link #PACKS}
 * packs. It rounds as {@link EliminationKernel} does, but loads each coefficient once and keeps a row in registers.
 */
interface SharedKernel {
    Specialised<SharedKernel> VARIANTS = new Specialised<>(SharedKernel.class, SharedTemplate.class);

    int PACKS = 4;

    static boolean suits(Band band, int width, int lanes) {
        return band.half == 1 && band.width == 1 && band.firstExchange == band.end() && width >= PACKS * lanes;
    }

    void forward(Band band, Sides sides, int fromRow, int toRow);

    /** Returns false if some side may have failed. */
    boolean backward(Band band, Sides sides, int fromRow, int toRow);
}
