package dev.ladder.cuda.banded;

import dev.ladder.data.ElementType;

/**
 * All that the choice of methods and their work space depend on. A line is one right-hand side with its matrix, and
 * {@code halfBandwidth} is the number of diagonals on each side of the main one.
 */
record Sizes(ElementType<?> type, int halfBandwidth, int order, long lines, boolean periodic, boolean pivoted) {
    /** Returns the size of a {@code Segment} of {@code banded.cuh}. */
    int segmentBytes() {
        return 2 * halfBandwidth * (6 * halfBandwidth + 2) * type.bytes();
    }
}
