package dev.ladder.sparse;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.BreakdownException.Reason;
import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.CsrKernels;
import dev.ladder.internal.front.Statuses;
import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.fill.FactorPattern;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Triangular factors that were first computed elsewhere and stay in the caller's {@link CsrMatrix}. They are those of
 * G(i, j) = A(rowOrder[i], columnOrder[j]); a null order is the identity.
 *
 * <p>Refactoring keeps the orders and the pattern. It fails if those pivots are unstable for the new values or
 * the matrix is singular to working precision, and then leaves NaN in all the factors' values. These are read by each
 * solve, so they may also come from the caller.
 *
 * <p>Any number of threads may solve at once, but not during any other call.
 *
 * @param <T> the scalar type
 */
public final class CsrFactors<T extends Scalar> implements AutoCloseable {
    private final Backend backend;
    private final ElementType<T> type;
    private final CsrIndices indices;
    private final FactorPattern pattern;
    private final CsrKernels.@Nullable Analysis<T> analysis;
    private final AtomicBoolean refactoring = new AtomicBoolean();
    private CsrMatrix<T> factors;
    private int[] rowOrder;
    private int[] columnOrder;
    private @Nullable CsrPlacement placement;
    private @Nullable BatchStatus ownStatus;
    private long droppedFill = -1;
    private boolean brokenDown;
    private boolean closed;

    private CsrFactors(Backend backend, CsrMatrix<T> factors, int[] rowOrder, int[] columnOrder, boolean cholesky) {
        this.backend = backend;
        this.type = factors.values().type();
        factors.requireReadable(backend, "factors", type, factors.order());
        this.indices = factors.indices("factors");
        this.pattern = new FactorPattern(indices.pointers, indices.columns, cholesky);
        this.factors = factors;
        this.rowOrder = rowOrder;
        this.columnOrder = columnOrder;
        this.analysis = pattern.order == 0 ? null : backend.csr().analyse(type, pattern);
        if (analysis != null) {
            analysis.setOrders(rowOrder, columnOrder);
        }
    }

    /** Analyses the pattern of L - I + U, where G = L U and L has a unit diagonal. Values are not read. */
    public static <T extends Scalar> CsrFactors<T> lu(
            Context context,
            CsrMatrix<T> factors,
            @Nullable Buffer<Int32> rowOrder,
            @Nullable Buffer<Int32> columnOrder) {
        Backend backend = Backend.of(context);
        int[] rows = permutation(backend, "rowOrder", rowOrder, factors.order());
        int[] columns = permutation(backend, "columnOrder", columnOrder, factors.order());
        return new CsrFactors<>(backend, factors, rows, columns, false);
    }

    /**
     * Analyses the pattern of L, where G = L L^H and one order serves rows and columns. Entries above the diagonal are
     * ignored, and zeroed by refactoring. Values are not read.
     */
    public static <T extends Scalar> CsrFactors<T> cholesky(
            Context context, CsrMatrix<T> factors, @Nullable Buffer<Int32> order) {
        Backend backend = Backend.of(context);
        int[] both = permutation(backend, "order", order, factors.order());
        return new CsrFactors<>(backend, factors, both, both, true);
    }

    /**
     * Keeps the analysis, but turns to other factors with the same pattern, and reads the orders again. For Cholesky
     * the two orders must be equal.
     */
    public void rebind(CsrMatrix<T> factors, @Nullable Buffer<Int32> rowOrder, @Nullable Buffer<Int32> columnOrder) {
        requireOpen();
        factors.requireReadable(backend, "factors", type, pattern.order);
        if (!factors.indices("factors").matches(indices)) {
            throw new IllegalArgumentException("factors has another pattern than the one analysed");
        }
        int[] rows = permutation(backend, "rowOrder", rowOrder, pattern.order);
        int[] columns = permutation(backend, "columnOrder", columnOrder, pattern.order);
        if (pattern.cholesky && !Arrays.equals(rows, columns)) {
            throw new IllegalArgumentException("rowOrder differs from columnOrder, but Cholesky has only one order");
        }
        if (analysis != null && !(Arrays.equals(rows, this.rowOrder) && Arrays.equals(columns, this.columnOrder))) {
            analysis.setOrders(rows, columns);
            this.rowOrder = rows;
            this.columnOrder = columns;
            placement = null;
        }
        this.factors = factors;
        brokenDown = false;
    }

    /**
     * Overwrites the factors' values with those of {@code matrix}, and waits for the outcome. Cholesky reads only the
     * entries on and below the matrix's own diagonal.
     *
     * @throws IllegalArgumentException if an entry or fill has no place in the pattern; nothing is written then
     * @throws BreakdownException if a pivot is zero to working precision, missing from the pattern or, for Cholesky,
     *     not positive, with its column in the matrix; if the pivots are unstable; or if the factors are not finite.
     *     Solves are refused until one succeeds.
     * @throws IllegalStateException if another thread is refactoring
     */
    public void refactor(CsrMatrix<T> matrix) {
        alone(() -> refactorOrThrow(matrix));
    }

    private void refactorOrThrow(CsrMatrix<T> matrix) {
        if (ownStatus == null) {
            ownStatus = Statuses.allocate(backend, 1);
        }
        BatchStatus status = ownStatus;
        place(matrix);
        if (droppedEntries() > 0 || droppedFill() > 0) {
            throw new IllegalArgumentException("the factors' pattern has no place for " + droppedEntries()
                    + " entries of matrix and " + droppedFill() + " of fill");
        }
        eliminate(matrix, status);
        brokenDown = !status.allSucceeded();
        int pivot = status.pivot(0);
        if (pivot >= 0) {
            Reason reason = pattern.cholesky ? Reason.NOT_POSITIVE_DEFINITE : Reason.ZERO_PIVOT;
            String fault = pattern.cholesky ? " is not positive" : " is zero";
            throw new BreakdownException(
                    reason, pivot, "the pivot in column " + pivot + fault + " to working precision");
        }
        if (status.outcome(0) == BatchStatus.Outcome.INACCURATE) {
            throw new BreakdownException(
                    Reason.INACCURATE,
                    -1,
                    "the given pivots are unstable for these values; choose new ones, or let SparseLu do so");
        }
        if (brokenDown) {
            throw new BreakdownException(Reason.NOT_FINITE, -1, "the factors hold an infinity or NaN");
        }
    }

    /**
     * Like {@link #refactor}, but drops whatever has no place in the pattern, which leaves the factors incomplete: see
     * {@link #droppedEntries} and {@link #droppedFill}. It reports to a status of one member instead of throwing, and
     * solves after a failure give NaN. With a view that has been used before, it does not wait for a GPU.
     */
    public void refactorIncomplete(CsrMatrix<T> matrix, BatchStatus status) {
        alone(() -> {
            place(matrix);
            eliminate(matrix, status);
        });
    }

    private void alone(Runnable refactorization) {
        requireOpen();
        if (!refactoring.compareAndSet(false, true)) {
            throw new IllegalStateException("another thread is refactoring these factors");
        }
        try {
            refactorization.run();
        } finally {
            refactoring.set(false);
        }
    }

    private void eliminate(CsrMatrix<T> matrix, BatchStatus status) {
        Buffer<Int32> code = Statuses.codes(backend, status, 1);
        matrix.requireApartFrom("matrix", "status", code);
        factors.requireApartFrom("factors", "status", code);
        brokenDown = false;
        if (analysis == null) {
            Statuses.clear(code);
        } else {
            analysis.refactor(matrix.values(), factors.values(), code);
        }
    }

    /** Checks a matrix, and finds its entries' places in the factors. */
    private void place(CsrMatrix<T> matrix) {
        matrix.requireReadable(backend, "matrix", type, pattern.order);
        Arguments.writable(backend, "factors", factors.values());
        matrix.requireApartFrom("matrix", "factors", factors.values());
        CsrIndices entries = matrix.indices("matrix");
        if (analysis != null && (placement == null || !placement.matrix.matches(entries))) {
            CsrPlacement fresh = new CsrPlacement(entries, pattern, rowOrder, columnOrder);
            analysis.setSources(fresh.sources);
            placement = fresh;
        }
    }

    /** Returns how many entries of the matrix last refactored under the present orders have no place in the pattern. */
    public int droppedEntries() {
        return placement == null ? 0 : placement.dropped;
    }

    /**
     * Returns at how many places outside the pattern elimination makes fill. Unless this and {@link #droppedEntries}
     * are 0, a refactorization is incomplete. The first call costs about as much as one on the CPU.
     */
    public long droppedFill() {
        if (droppedFill < 0) {
            droppedFill = pattern.droppedFill();
        }
        return droppedFill;
    }

    /** Overwrites each column of {@code x}, one member, with its solution. Values that the caller wrote are not checked. */
    public void solveInPlace(Operand<T> x) {
        requireOpen();
        if (brokenDown) {
            throw new IllegalStateException("the last refactorization failed; refactor with other values first");
        }
        Arguments.type("x", x.type(), type);
        Arguments.shape("x", x, pattern.order, x.layout().columns(), 1);
        Arguments.readable(backend, "factors", factors.values());
        Arguments.writable(backend, "x", x);
        if (analysis != null && !x.isEmpty()) {
            Arguments.disjoint("x", x, "factors", factors.values().as(Layout.vector(factors.entries())));
            analysis.solve(factors.values(), x);
        }
    }

    /** Frees the analysis, and leaves the caller's buffers alone. Closing again does nothing. */
    @Override
    public void close() {
        closed = true;
        if (analysis != null) {
            analysis.close();
        }
        if (ownStatus != null) {
            ownStatus.close();
        }
    }

    private void requireOpen() {
        backend.requireOpen();
        if (closed) {
            throw new IllegalStateException("the factors are closed");
        }
    }

    private static int[] permutation(Backend backend, String name, @Nullable Buffer<Int32> buffer, int length) {
        if (buffer == null) {
            return Permutations.identity(length);
        }
        Arguments.type(name, buffer.type(), ElementType.INT32);
        Arguments.readable(backend, name, buffer);
        Arguments.length(name, buffer, length);
        int[] order = buffer.toIntArray();
        boolean[] seen = new boolean[length];
        for (int k = 0; k < length; k++) {
            if (order[k] < 0 || order[k] >= length || seen[order[k]]) {
                throw new IllegalArgumentException(name + "[" + k + "] is " + order[k] + ", but each index from 0 to "
                        + (length - 1) + " must appear once");
            }
            seen[order[k]] = true;
        }
        return order;
    }
}
