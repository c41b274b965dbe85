package dev.ladder.internal.cpu.transfer;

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

    /** Walks the rows the other way. */
    void reverse() {
        start += (rows - 1) * rowStep;
        rowStep = -rowStep;
        place += (rows - 1) * placeStep;
        placeStep = -placeStep;
    }

    /** Makes one row of all the rows, if they follow each other on both sides. */
    void joinRows() {
        if ((lineStep == 1 || lines == 1) && rowStep == lines && placeStep == lines) {
            lines *= rows;
            lineStep = 1;
            rows = 1;
        }
    }
}
