package dev.ladder.internal.symbolic.fill;

import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;

/** Sizes the list of L's or U's rows while their number is not yet known. */
public final class FillRoom {
    private FillRoom() {}

    /** Returns the first length, given about how many entries the factor will have. */
    public static int initial(Pattern matrix, long expectedEntries) {
        return (int) Math.min(Math.min(expectedEntries, 4L * matrix.entries()) + matrix.order(), 1 << 28);
    }

    /** Returns a copy that is half as long again, and a column more. */
    public static int[] grown(int[] rows, int order) {
        return Arrays.copyOf(rows, (int) Math.min(rows.length * 3L / 2 + order, Memory.MAX_ARRAY_LENGTH));
    }
}
