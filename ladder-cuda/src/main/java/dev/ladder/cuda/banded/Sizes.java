package dev.ladder.cuda.banded;

import dev.ladder.data.ElementType;

/**
 * All that the choice of methods and their work space depend on. A line is one right-hand side with its matrix, and
 * {@code reach} is the number of diagonals on each side of the main one.
 */
record Sizes(ElementType<?> type, int reach, int order, long lines, boolean periodic, boolean pivoted) {
    /** Returns the size of a {@code Segment} of {@code banded.cuh}. */
    int segmentBytes() {
        return 2 * reach * (6 * reach + 2) * type.bytes();
    }
}
