package dev.ladder.internal.backend;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import org.jspecify.annotations.Nullable;

/** Banded or block factors, in a format of the back end's choosing. Solves may run concurrently. */
public interface KernelFactors<T> extends AutoCloseable {
    /** A member that failed to factor reports that code again. */
    void solve(Operand<T> x, Buffer<Int32> codes);

    /** Returns these factors for queries, if they can serve so. */
    default @Nullable InOrderFactors<T> inOrder() {
        return null;
    }

    @Override
    void close();
}
