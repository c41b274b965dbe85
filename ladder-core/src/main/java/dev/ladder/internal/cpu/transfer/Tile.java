package dev.ladder.internal.cpu.transfer;

import dev.ladder.internal.cpu.runtime.Squares;

/** A cursor: evenly spaced rows of evenly spaced lines in the caller's memory, and their place in a plane. */
public final class Tile {
    public int rows;
    public int lines;

    public long start;
    public long rowStep;
    public long lineStep;

    /** Where the first row starts in the plane. */
    public int place;

    public int placeStep;
    /** How many other lines come first in each row of the plane. */
    public int firstLine;

    public final Squares inMemory = new Squares();
    public final Squares inPlane = new Squares();

    /** Walks the rows the other way. */
    void reverse() {
        start += (rows - 1) * rowStep;
        rowStep = -rowStep;
        place += (rows - 1) * placeStep;
        placeStep = -placeStep;
    }

    /** Sets the squares to those of the pack of lines from {@code line} on, whose entries must be adjacent. */
    public void aimSquares(int line, int lanes, int parts) {
        inMemory.start = parts * (start + line * lineStep);
        inMemory.odd = parts * lineStep;
        inMemory.pair = 2L * parts * lineStep;
        inMemory.next = lanes;
        // Transposing reals also parts real from imaginary, as a pack wants them.
        inPlane.start = parts * ((long) place + firstLine + line);
        inPlane.odd = parts == 1 ? placeStep : lanes;
        inPlane.pair = 2L * placeStep;
        inPlane.next = (long) lanes * placeStep;
    }
}
