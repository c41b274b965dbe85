package dev.ladder.internal.backend;

import dev.ladder.internal.memory.Memory;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Block tridiagonal factors in host memory. They answer queries for the members that needed no exchanges. */
public interface InOrderFactors<T> {
    int blockSize();

    int blocks();

    /** Returns a member's pivots, or null if it needed exchanges or failed. */
    @Nullable
    Memory pivots(int member);

    /** Writes the same blocks of the inverses, but for operands that are empty, and returns the members that it could. */
    BitSet invert(BlockSystem<T> inverses);
}
