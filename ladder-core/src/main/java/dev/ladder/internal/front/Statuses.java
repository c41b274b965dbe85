package dev.ladder.internal.front;

import dev.ladder.BatchStatus;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.memory.Region;

/** Checks, clears and reads the status of a call. */
public final class Statuses {
    private Statuses() {}

    public static BatchStatus allocate(Backend backend, int count) {
        return BatchStatus.wrap(backend.allocate(ElementType.INT32, count));
    }

    /** Returns the codes of a status that suits {@code count} matrices on the back end. */
    public static Buffer<Int32> codes(Backend backend, BatchStatus status, int count) {
        if (status.count() != count) {
            throw new IllegalArgumentException(
                    "status has " + status.count() + " members, but must have " + count + ", one for each matrix");
        }
        Buffer<Int32> codes = status.codes();
        Arguments.writable(backend, "status", codes);
        return codes;
    }

    /** Requires that no code lies on an entry of the operand. It allocates only if the two share a buffer's memory. */
    public static void requireApart(Buffer<Int32> codes, String name, Operand<?> operand) {
        for (int i = 0; i < operand.buffers().size(); i++) {
            if (Region.of("status", codes).intersects(Region.of(name, operand.buffer(i)))) {
                Arguments.disjoint("status", codes.as(Layout.vector((int) codes.length())), name, operand);
                return;
            }
        }
    }

    /** Reports success for every member of an empty problem. */
    public static void clear(Buffer<Int32> codes) {
        codes.copyFrom(Buffer.wrap(new int[(int) codes.length()]));
    }
}
