package dev.ladder.internal.backend;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import org.jspecify.annotations.Nullable;

/** Banded or block factors, in a format of the back end's choosing. Solves may run concurrently. */
public interface KernelFactors<T> extends AutoCloseable {
    /** A member that failed to factor reports that code again. */
    void solve(Operand<T> x, Buffer<Int32> codes);

    /** Returns a power of two at whose multiples the members can be cut into {@link #part}s, or 0 if they cannot. */
    default int grain() {
        return 0;
    }

    /** Returns a view of the factors of consecutive members, which needs no closing. */
    default KernelFactors<T> part(int first, int count) {
        throw new UnsupportedOperationException("these factors have no grain");
    }

    /**
     * A shortcut for one matrix and one right-hand side, which fills an array of the type's precision. If it declines,
     * {@link #solve} gives the verdict on what it has left there.
     */
    default boolean solveLine(Object x) {
        return false;
    }

    /** Returns these factors for queries, if they can serve so. */
    default @Nullable InOrderFactors<T> inOrder() {
        return null;
    }

    @Override
    void close();
}
