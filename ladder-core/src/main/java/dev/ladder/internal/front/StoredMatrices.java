package dev.ladder.internal.front;

import dev.ladder.BatchStatus;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.InOrderFactors;
import dev.ladder.internal.backend.KernelFactors;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a batch with its factors. The copy serves the residuals of checked solves, the queries, and the factors of
 * the transposes, which are made when they are first needed.
 */
public final class StoredMatrices<T extends Scalar> implements AutoCloseable {
    final Matrices<T> matrices;
    /** That of the original. */
    final Layout vectorsLayout;

    private final Backend backend;
    private final Copies copies;

    /** Null for an empty problem. */
    private final @Nullable KernelFactors<T> factors;

    private @Nullable KernelFactors<T> transposedFactors;
    private volatile boolean closed;

    private StoredMatrices(Backend backend, Matrices<T> source, Copies copies, Buffer<Int32> codes) {
        this.backend = backend;
        this.copies = copies;
        this.vectorsLayout = source.vectorsLayout();
        this.matrices = source.copied(copies);
        if (source.order() == 0 || source.count() == 0) {
            Statuses.clear(codes);
            this.factors = null;
        } else {
            this.factors = matrices.factor(backend, codes);
        }
    }

    /** Factors each matrix, and throws for the first that fails. */
    public static <T extends Scalar> StoredMatrices<T> factor(Matrices<T> source) {
        Backend backend = source.backend();
        try (BatchStatus status = Statuses.allocate(backend, source.count())) {
            StoredMatrices<T> stored = factor(source, status);
            if (!status.allSucceeded()) {
                stored.close();
                throw BatchFailures.ofFactorization(status, source.mode());
            }
            return stored;
        }
    }

    public static <T extends Scalar> StoredMatrices<T> factor(Matrices<T> source, BatchStatus status) {
        Backend backend = source.backend();
        Buffer<Int32> codes = Statuses.codes(backend, status, source.count());
        MatrixSolver.requireReadable(backend, source, codes);
        Copies copies = new Copies(backend);
        try {
            return new StoredMatrices<>(backend, source, copies, codes);
        } catch (RuntimeException | Error e) {
            copies.close();
            throw e;
        }
    }

    void requireOpen() {
        backend.requireOpen();
        if (closed) {
            throw new IllegalStateException("the factors are closed");
        }
    }

    void solve(boolean transposed, Operand<T> x, Buffer<Int32> codes) {
        (transposed ? transposedFactors(codes) : Objects.requireNonNull(factors)).solve(x, codes);
    }

    private synchronized KernelFactors<T> transposedFactors(Buffer<Int32> codes) {
        if (transposedFactors == null) {
            transposedFactors = matrices.transposed(copies).factor(backend, codes);
        }
        return transposedFactors;
    }

    /** Returns the factors for queries, if they can serve so. */
    @Nullable
    InOrderFactors<T> inOrder() {
        return factors == null ? null : factors.inOrder();
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (copies;
                KernelFactors<T> _ = factors;
                KernelFactors<T> _ = transposedFactors) {
            transposedFactors = null;
        }
    }
}
