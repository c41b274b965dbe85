package dev.ladder.contract.banded;

import dev.ladder.data.Layout;
import java.util.stream.IntStream;

/** The ways in which a batch can lie in memory. */
enum Arrangement {
    STRIDED,
    PADDED,
    INTERLEAVED,
    /** Rows, columns and members all run backwards. */
    REVERSED,
    /** The middle axis of a three-dimensional array, if the count has a divisor to be the last. */
    MIDDLE_AXIS,
    ROW_MAJOR,
    BUFFERS;

    Layout layout(int order, int columns, int count) {
        Layout matrix = Layout.matrix(order, columns);
        long size = (long) order * columns;
        return switch (this) {
            case STRIDED -> matrix.batched(count, size);
            case PADDED -> matrix.withOffset(3).withLeadingDimension(2L * order).batched(count, 2 * size + 1);
            case INTERLEAVED ->
                matrix.withIncrement(count)
                        .withLeadingDimension((long) count * order)
                        .batched(count, 1);
            case REVERSED ->
                matrix.withOffset(2 * size * count)
                        .withIncrement(-2)
                        .withLeadingDimension(-2L * order)
                        .batched(count, -2 * size);
            case MIDDLE_AXIS -> {
                int inner = IntStream.of(11, 5, 3, 2, 1)
                        .filter(k -> count % k == 0)
                        .findFirst()
                        .orElseThrow();
                yield Layout.matrix(order, columns)
                        .withIncrement(inner)
                        .withLeadingDimension((long) inner * order)
                        .batched(inner, 1)
                        .batched(count / inner, inner * size);
            }
            case ROW_MAJOR ->
                matrix.withIncrement(columns + 1).withLeadingDimension(1).batched(count, size + order);
            case BUFFERS -> matrix.withOffset(1);
        };
    }
}
