package dev.ladder.rocm;

import dev.ladder.BatchStatus;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.sparse.CsrFactors;
import dev.ladder.sparse.CsrMatrix;
import org.jspecify.annotations.Nullable;

/**
 * The state that {@link RocSolver}'s sparse refactorization keeps between calls: a mode, an analysis, and how the
 * latest refactorization went. Each call is ordered on the stream of the handle that it is given.
 *
 * <p>As upstream, a refactorization returns {@link Status#SUCCESS} whatever pivots it meets. Unless it {@link
 * #isExact}, {@code csrrf_solve} is refused until the next refactorization or analysis. An instance is not thread-safe.
 */
public final class RfInfo implements AutoCloseable {
    private final Queue queue;
    private Mode mode = Mode.LU;
    private @Nullable Analysis<?> analysis;
    private @Nullable BatchStatus latest;
    private int droppedEntries;
    private boolean closed;

    /** Which factorization T holds. */
    public enum Mode {
        /** T = L - I + U. */
        LU(271),
        /** T's lower triangle is L. */
        CHOLESKY(272);

        private final int value;

        Mode(int value) {
            this.value = value;
        }

        /** Returns the number of the {@code rocsolver_rfinfo_mode} of the same name. */
        public int value() {
            return value;
        }
    }

    record Analysis<T extends Scalar>(Mode mode, ElementType<T> type, CsrFactors<T> factors) {}

    RfInfo(Queue queue) {
        this.queue = queue;
    }

    /** Returns whether the latest refactorization had sound pivots and dropped nothing. It waits for a GPU. */
    public boolean isExact() {
        return outcome().isSuccess() && droppedEntries() == 0 && droppedFill() == 0;
    }

    /** Returns how the latest refactorization since the analysis went, or OK if there was none. It waits for a GPU. */
    public BatchStatus.Outcome outcome() {
        return latest == null ? BatchStatus.Outcome.OK : latest.outcome(0);
    }

    /**
     * Returns the column of A whose pivot was zero to working precision, or for Cholesky not positive, or -1. It waits
     * for a GPU.
     */
    public int failedPivot() {
        return latest == null ? -1 : latest.pivot(0);
    }

    /** Returns how many entries of the latest A had no place in T's pattern. */
    public int droppedEntries() {
        return droppedEntries;
    }

    /** Returns at how many places elimination makes fill that T's pattern lacks. */
    public long droppedFill() {
        return analysis == null ? 0 : analysis.factors.droppedFill();
    }

    /** Does what {@link RocSolver#destroy_rfinfo} does. Closing again does nothing. */
    @Override
    public void close() {
        closed = true;
        replace(null);
        queue.close();
    }

    boolean isOpen() {
        return !closed && queue.isOpen();
    }

    Queue queue() {
        return queue;
    }

    Mode mode() {
        return mode;
    }

    void setMode(Mode newMode) {
        mode = newMode;
    }

    void replace(@Nullable Analysis<?> newAnalysis) {
        if (analysis != null) {
            analysis.factors.close();
        }
        analysis = newAnalysis;
        latest = null;
        droppedEntries = 0;
    }

    /** Returns the analysis, if one has run in the present mode. */
    Analysis<?> analysis() {
        if (analysis == null) {
            throw new Refusal(Status.INTERNAL_ERROR, "csrrf_analysis has not run");
        }
        if (analysis.mode != mode) {
            throw new Refusal(
                    Status.INTERNAL_ERROR, "the mode is " + mode + ", but the analysis is for " + analysis.mode);
        }
        return analysis;
    }

    <T extends Scalar> void refactor(CsrFactors<T> factors, CsrMatrix<T> matrix) {
        BatchStatus status = BatchStatus.wrap(queue.reserve("code", ElementType.INT32, 1));
        factors.refactorIncomplete(matrix, status);
        latest = status;
        droppedEntries = factors.droppedEntries();
    }

    /** Refuses factors that the latest refactorization left unusable. It waits for a GPU. */
    void requireSolvable() {
        if (latest == null || isExact()) {
            return;
        }
        String cause = switch (outcome()) {
            case BREAKDOWN -> "broke down in column " + failedPivot();
            case NOT_FINITE -> "met an infinity or NaN";
            case INACCURATE -> "had unstable pivots; choose new ones for these values";
            case OK, REPIVOTED ->
                "found no place in T for " + droppedEntries + " entries of A and " + droppedFill() + " of fill";
        };
        throw new Refusal(Status.INVALID_VALUE, "the latest refactorization " + cause);
    }
}
