package dev.ladder.internal.cpu.transfer;

/**
 * A cursor: the same runs of entries in each line, such as the columns of some blocks, and their place in work space.
 * Distances count scalars.
 */
public final class Patch {
    /** From the start of a line to its first run, and from there to the next. */
    long offset;

    long step;
    int runs;
    int length;
    int place;
    int placeStep;

    /** Covers the first entries of each line. */
    public Patch leading(int entries) {
        return from(0, 0, 1, entries).at(0, 0);
    }

    public Patch from(long newOffset, long newStep, int newRuns, int newLength) {
        offset = newOffset;
        step = newStep;
        runs = newRuns;
        length = newLength;
        return this;
    }

    public Patch at(int newPlace, int newPlaceStep) {
        place = newPlace;
        placeStep = newPlaceStep;
        return this;
    }
}
