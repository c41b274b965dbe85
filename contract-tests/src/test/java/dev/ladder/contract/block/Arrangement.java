package dev.ladder.contract.block;

import dev.ladder.data.Layout;
import java.util.Random;

/** The ways to lay out a batch of matrices. */
public enum Arrangement {
    STRIDED,
    PADDED,
    INTERLEAVED,
    /** A buffer for each member. */
    POINTERS,
    ROW_MAJOR,
    /** Rows and members run backwards. */
    REVERSED,
    /** An even count lies on two batch axes. */
    TWO_AXES;

    public static Arrangement any(Random random) {
        return values()[random.nextInt(values().length)];
    }

    /** For {@link #POINTERS}, returns the layout in each buffer. */
    public Layout layout(int rows, int columns, int count) {
        Layout matrix = Layout.matrix(rows, columns);
        long area = (long) rows * columns;
        return switch (this) {
            case STRIDED -> matrix.batched(count, area);
            case PADDED ->
                matrix.withLeadingDimension(rows + 3).withOffset(5).batched(count, (rows + 3L) * columns + 1);
            case INTERLEAVED ->
                matrix.withIncrement(count)
                        .withLeadingDimension((long) count * rows)
                        .batched(count, 1);
            case POINTERS -> matrix.withOffset(1);
            case ROW_MAJOR ->
                matrix.withIncrement(columns).withLeadingDimension(1).batched(count, area);
            case REVERSED -> matrix.withOffset(area * count).reversed().batched(count, -area);
            case TWO_AXES ->
                count % 2 == 0
                        ? matrix.withIncrement(2)
                                .withLeadingDimension(2L * rows)
                                .batched(2, 1)
                                .batched(count / 2, 2 * area)
                        : matrix.batched(count, area + 1);
        };
    }
}
