package dev.ladder.internal.front;

import dev.ladder.BatchStatus;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.InOrderFactors;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Recycler;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a batch with its factors. The copy serves the residuals of checked solves, the queries, and the factors of
 * the transposes, which are made when they are first needed.
 */
public final class StoredMatrices<T extends Scalar> implements AutoCloseable {
    private final Backend backend;
    private final Recycler memory = new Recycler();
    private Matrices<T> matrices;
    private Layout vectorsLayout;

    /** Null for an empty problem. */
    private @Nullable KernelFactors<T> factors;

    private @Nullable KernelFactors<T> transposedFactors;

    /** Why there are no factors, or null if there are. */
    private volatile @Nullable String absence;

    private boolean closed;

    private StoredMatrices(Matrices<T> source) {
        this.backend = source.backend();
        this.matrices = source;
        this.vectorsLayout = source.vectorsLayout();
    }

    /** Factors each matrix, and throws for the first that fails. */
    public static <T extends Scalar> StoredMatrices<T> factor(Matrices<T> source) {
        try (BatchStatus status = Statuses.allocate(source.backend(), source.count())) {
            StoredMatrices<T> stored = factor(source, status);
            if (!status.allSucceeded()) {
                stored.close();
                throw BatchFailures.ofFactorization(status, source.mode());
            }
            return stored;
        }
    }

    public static <T extends Scalar> StoredMatrices<T> factor(Matrices<T> source, BatchStatus status) {
        StoredMatrices<T> stored = new StoredMatrices<>(source);
        Buffer<Int32> codes = stored.check(source, status);
        try {
            stored.store(source, codes);
        } catch (RuntimeException | Error e) {
            stored.close();
            throw e;
        }
        return stored;
    }

    /** Replaces the matrices by as many of their order, and throws for the first that fails. */
    public void refactor(Matrices<T> source) {
        backend.requireOpen();
        try (BatchStatus status = Statuses.allocate(backend, source.count())) {
            refactor(source, status);
            if (!status.allSucceeded()) {
                throw BatchFailures.ofFactorization(status, source.mode());
            }
        }
    }

    /** The source may belong to another back end, if this one can read it. */
    public synchronized void refactor(Matrices<T> source, BatchStatus status) {
        backend.requireOpen();
        if (closed) {
            throw new IllegalStateException(absence);
        }
        source.backend().requireOpen();
        Arguments.type("matrix", source.type(), matrices.type());
        if (source.order() != matrices.order() || source.count() != matrices.count()) {
            throw new IllegalArgumentException("matrix has " + source.count() + " members of order " + source.order()
                    + ", but the factors have " + matrices.count() + " of order " + matrices.order());
        }
        Buffer<Int32> codes = check(source, status);
        Layout layout = source.vectorsLayout();
        absence = "the last refactorization did not finish, so there are no factors";
        closeFactors();
        memory.recycle();
        vectorsLayout = layout;
        store(source.over(backend, source.operands()), codes);
    }

    private Buffer<Int32> check(Matrices<T> source, BatchStatus status) {
        Buffer<Int32> codes = Statuses.codes(backend, status, source.count());
        MatrixSolver.requireReadable(backend, source, codes);
        return codes;
    }

    private void store(Matrices<T> source, Buffer<Int32> codes) {
        matrices = source.copied(new Copies(backend, memory));
        if (source.order() == 0 || source.count() == 0) {
            Statuses.clear(codes);
        } else {
            factors = matrices.factor(backend, codes, memory);
        }
        absence = null;
    }

    /** Returns the copy. */
    Matrices<T> matrices() {
        return matrices;
    }

    /** Returns that of the original. */
    Layout vectorsLayout() {
        return vectorsLayout;
    }

    void requireOpen() {
        backend.requireOpen();
        String reason = absence;
        if (reason != null) {
            throw new IllegalStateException(reason);
        }
    }

    /** Returns the factors of a problem that is not empty. It may overwrite the codes. */
    KernelFactors<T> factors(boolean transposed, Buffer<Int32> codes) {
        return transposed ? transposedFactors(codes) : Objects.requireNonNull(factors);
    }

    boolean solveLine(Object x) {
        requireOpen();
        return factors != null && vectorsLayout.increment() == 1 && vectorsLayout.offset() == 0 && factors.solveLine(x);
    }

    private synchronized KernelFactors<T> transposedFactors(Buffer<Int32> codes) {
        if (transposedFactors == null) {
            transposedFactors = matrices.transposed(new Copies(backend, memory)).factor(backend, codes, memory);
        }
        return transposedFactors;
    }

    /** Returns the factors for queries, if they can serve so. */
    @Nullable
    InOrderFactors<T> inOrder() {
        return factors == null ? null : factors.inOrder();
    }

    private void closeFactors() {
        try (KernelFactors<T> _ = factors;
                KernelFactors<T> _ = transposedFactors) {
            factors = null;
            transposedFactors = null;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        absence = "the factors are closed";
        try (memory) {
            closeFactors();
        }
    }
}
