package dev.ladder.sparse;

import dev.ladder.BreakdownException;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.front.sparse.Failures;
import dev.ladder.internal.pivoting.sparse.engine.EntryOrder;
import dev.ladder.internal.pivoting.sparse.search.SparsePlan;
import dev.ladder.internal.symbolic.matching.Magnitudes;
import dev.ladder.internal.symbolic.matching.StructurallySingularException;
import org.jspecify.annotations.Nullable;

/**
 * The work that depends on a pattern but not on the scalar type or the back end: a matching of rows to columns, the block
 * triangular form, and an ordering against fill. One analysis serves any number of factorizations of its pattern. It is
 * immutable, and any number of threads may share it.
 *
 * <p>An interrupt ends a long analysis, or a long factorization, with {@link java.util.concurrent.CancellationException}.
 * The thread stays interrupted.
 */
public final class SparseAnalysis {
    private final SparsePattern pattern;
    private final SparseOptions options;
    private final SparsePlan plan;

    private SparseAnalysis(SparsePattern pattern, SparseOptions options, SparsePlan plan) {
        this.pattern = pattern;
        this.options = options;
        this.plan = plan;
    }

    /** Analyses a matrix for LU with the default options. */
    public static SparseAnalysis forLu(SparseMatrix<?> matrix) {
        return forLu(matrix, SparseOptions.defaults());
    }

    /**
     * Analyses a matrix for LU. Its values steer the matching towards large pivots, which keeps the fill of badly scaled
     * and saddle-point matrices low. The analysis serves other values too.
     *
     * @throws BreakdownException if the matrix is structurally singular, or a value is not finite
     */
    public static SparseAnalysis forLu(SparseMatrix<?> matrix, SparseOptions options) {
        EntryMap entries = generalEntries(matrix.pattern(), options);
        try (CpuBackend host = new CpuBackend(1, false)) {
            Arguments.readable(host, "the matrix's values", matrix.values());
            MatrixValues values = new MatrixValues(host.cpu(), matrix.type(), entries, 1);
            values.load(Operands.memory(matrix.values()));
            return planLu(matrix.pattern(), options, entries, values.finiteMagnitudes());
        } catch (Breakdown breakdown) {
            throw Failures.exception(breakdown);
        }
    }

    /** Analyses a pattern for LU with the default options. */
    public static SparseAnalysis forLu(SparsePattern pattern) {
        return forLu(pattern, SparseOptions.defaults());
    }

    /**
     * Analyses a pattern for LU, before any values are known.
     *
     * @throws BreakdownException if the pattern is structurally singular
     */
    public static SparseAnalysis forLu(SparsePattern pattern, SparseOptions options) {
        return planLu(pattern, options, generalEntries(pattern, options), null);
    }

    /** Analyses the pattern of a whole symmetric or Hermitian matrix for Cholesky with the default options. */
    public static SparseAnalysis forCholesky(SparsePattern pattern) {
        return forCholesky(pattern, SparseOptions.defaults());
    }

    /** Analyses a pattern for Cholesky. To give one triangle only, see {@link SparseOptions#withOneTriangle}. */
    public static SparseAnalysis forCholesky(SparsePattern pattern, SparseOptions options) {
        requireSquare(pattern);
        if (options.hasOneTriangle()) {
            requireTriangular(pattern);
        }
        EntryMap entries = new EntryMap(
                pattern, options.hasOneTriangle() ? EntryMap.Symmetry.ONE_TRIANGLE : EntryMap.Symmetry.HERMITIAN);
        return new SparseAnalysis(pattern, options, SparsePlan.ofCholesky(entries, options.orders()));
    }

    private static EntryMap generalEntries(SparsePattern pattern, SparseOptions options) {
        requireSquare(pattern);
        if (options.hasOneTriangle()) {
            throw new IllegalArgumentException(
                    "the options say that one triangle is given, but LU needs the whole matrix");
        }
        return new EntryMap(pattern, EntryMap.Symmetry.GENERAL);
    }

    private static SparseAnalysis planLu(
            SparsePattern pattern, SparseOptions options, EntryMap entries, @Nullable Magnitudes magnitudes) {
        try {
            return new SparseAnalysis(pattern, options, SparsePlan.ofLu(entries, options.orders(), magnitudes));
        } catch (StructurallySingularException singular) {
            throw Failures.exception(singular);
        }
    }

    static void requireSquare(SparsePattern pattern) {
        if (pattern.rows() != pattern.columns()) {
            throw new IllegalArgumentException("the matrix is not square: it has " + pattern.rows() + " rows and "
                    + pattern.columns() + " columns");
        }
    }

    private static void requireTriangular(SparsePattern pattern) {
        int side = 0;
        for (int entry = 0; entry < pattern.entries(); entry++) {
            int entrySide = Integer.compare(pattern.row(entry), pattern.column(entry));
            if (side * entrySide < 0) {
                throw new IllegalArgumentException("the options say that one triangle is given, but entry " + entry
                        + ", at (" + pattern.row(entry) + ", " + pattern.column(entry) + "), lies in the other");
            }
            side = side == 0 ? entrySide : side;
        }
    }

    /** Returns the pattern, whose order of entries is that of all later values. */
    public SparsePattern pattern() {
        return pattern;
    }

    /** Returns whether a pattern has entries at the same positions, in whatever order and however often repeated. */
    public boolean matches(SparsePattern other) {
        return pattern.equals(other) || EntryOrder.between(other, pattern).isPresent();
    }

    /** Returns the ordering that was used, which is never {@link SparseOrdering#AUTOMATIC}. */
    public SparseOrdering ordering() {
        return SparseOrdering.valueOf(plan.ordering().name());
    }

    /** Returns the number of diagonal blocks in the block triangular form. Only they are factored. */
    public int blocks() {
        return plan.blockStarts().length - 1;
    }

    /** Returns an estimate of {@link SparseFactorization#factorEntries}. It is exact for Cholesky. */
    public long predictedFactorEntries() {
        return plan.fill();
    }

    SparseOptions options() {
        return options;
    }

    SparsePlan plan() {
        return plan;
    }

    boolean isForCholesky() {
        return plan.entries().isHermitian();
    }

    @Override
    public String toString() {
        return (isForCholesky() ? "Cholesky" : "LU") + " analysis of a " + pattern;
    }
}
