package dev.ladder.block;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BlockKernels;
import dev.ladder.internal.backend.BlockSystem;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The factors of a {@link BlockTridiagonal}, in memory of their own: the blocks may change or go. A member that failed
 * to factor fails in the same way in each solve. Any number of threads may solve at once, but not while one closes.
 *
 * @param <T> the scalar type
 */
public final class BlockFactors<T extends Scalar> extends BlockSolver<T> implements AutoCloseable {
    /** Null if the matrices are empty. */
    private final BlockKernels.@Nullable Factors<T> factors;

    private volatile boolean closed;

    BlockFactors(Context context, BlockSystem<T> system, boolean pivoted, BlockKernels.@Nullable Factors<T> factors) {
        super(context, system, pivoted);
        this.factors = factors;
    }

    @Override
    void requireUsable(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        if (closed) {
            throw new IllegalStateException("the factors are closed");
        }
    }

    @Override
    void run(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        Objects.requireNonNull(factors).solve(x, codes);
    }

    /** Frees the factors' memory. Closing again does nothing. */
    @Override
    public void close() {
        closed = true;
        if (factors != null) {
            factors.close();
        }
    }
}
