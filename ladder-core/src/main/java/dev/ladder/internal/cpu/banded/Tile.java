package dev.ladder.internal.cpu.banded;

/** A cursor: evenly spaced rows of evenly spaced lines in the caller's memory, and their place in a plane. */
final class Tile {
    int rows;
    int lines;

    long start;
    long rowStep;
    long lineStep;

    /** Where the first row starts in the plane. */
    int place;

    int placeStep;
    /** How many other lines come first in each row of the plane. */
    int firstLine;
}
