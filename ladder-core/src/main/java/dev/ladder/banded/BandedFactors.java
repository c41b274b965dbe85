package dev.ladder.banded;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BandedKernels;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The LU factors of a {@link BandedMatrix}, in memory of their own, so its diagonals may change or close afterwards.
 * Any number of threads may solve at once, but not while one closes the factors.
 *
 * @param <T> the scalar type
 */
public final class BandedFactors<T extends Scalar> extends BandedSolver<T> implements AutoCloseable {
    private final Diagonals<T> diagonals;
    private final boolean pivoted;
    /** Null for an empty problem. */
    private final BandedKernels.@Nullable Factors<T> factors;

    private final AtomicBoolean closed = new AtomicBoolean();

    BandedFactors(Diagonals<T> diagonals, boolean pivoted, BandedKernels.@Nullable Factors<T> factors) {
        this.diagonals = diagonals;
        this.pivoted = pivoted;
        this.factors = factors;
    }

    @Override
    Diagonals<T> diagonals() {
        return diagonals;
    }

    @Override
    boolean isPivoted() {
        return pivoted;
    }

    @Override
    void requireUsable(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        if (closed.get()) {
            throw new IllegalStateException("the factors are closed");
        }
    }

    @Override
    void run(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        Objects.requireNonNull(factors).solve(x, codes);
    }

    /** Frees the factors. Closing again does nothing. */
    @Override
    public void close() {
        if (!closed.getAndSet(true) && factors != null) {
            factors.close();
        }
    }
}
