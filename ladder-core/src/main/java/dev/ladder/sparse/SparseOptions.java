package dev.ladder.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.internal.pivoting.sparse.search.Orders;
import dev.ladder.internal.symbolic.Ordering;
import java.util.Objects;

/** Settings for a {@link SparseAnalysis} and the factorizations made from it. Immutable. */
public final class SparseOptions {
    private static final double DOUBLE_TOLERANCE = 0.001;
    private static final double SINGLE_TOLERANCE = 0.1;
    private static final double BY_PRECISION = 0;
    private static final SparseOptions DEFAULTS =
            new SparseOptions(new Orders(Ordering.AUTOMATIC, null, null), BY_PRECISION, true, false, false);

    private final Orders orders;
    private final double tolerance;
    private final boolean refinement;
    private final boolean oneTriangle;
    private final boolean singularAllowed;

    private SparseOptions(
            Orders orders, double tolerance, boolean refinement, boolean oneTriangle, boolean singularAllowed) {
        this.orders = orders;
        this.tolerance = tolerance;
        this.refinement = refinement;
        this.oneTriangle = oneTriangle;
        this.singularAllowed = singularAllowed;
    }

    /** Returns the automatic ordering, the usual pivot tolerance, refinement, and matrices given in full. */
    public static SparseOptions defaults() {
        return DEFAULTS;
    }

    /** Returns these options with a built-in ordering. */
    public SparseOptions withOrdering(SparseOrdering ordering) {
        return with(new Orders(
                Ordering.valueOf(Objects.requireNonNull(ordering, "ordering").name()), null, null));
    }

    /**
     * Returns these options with the caller's ordering: column {@code columnOrder[k]} is eliminated at step k. LU matches
     * a row to each column.
     */
    public SparseOptions withOrdering(int[] columnOrder) {
        return with(new Orders(Ordering.NATURAL, null, Orders.permutation("columnOrder", columnOrder)));
    }

    /**
     * Returns these options with the caller's pivots for LU: step k eliminates column {@code columnOrder[k]}, with row
     * {@code rowOrder[k]} unless that pivot is unsound.
     */
    public SparseOptions withOrdering(int[] rowOrder, int[] columnOrder) {
        return with(new Orders(
                Ordering.NATURAL,
                Orders.permutation("rowOrder", rowOrder),
                Orders.permutation("columnOrder", columnOrder)));
    }

    /**
     * Returns these options with the few entries that {@link SparseFactorization#refactor(double[], int[])} will change,
     * in the pattern's numbering. Their columns are eliminated last, so that few others depend on them, unless that would
     * double the work of a whole factorization or the order is your own or natural. Other entries may still change.
     */
    public SparseOptions withVaryingEntries(int[] varyingEntries) {
        return new SparseOptions(
                orders.withVarying(varyingEntries.clone()), tolerance, refinement, oneTriangle, singularAllowed);
    }

    private SparseOptions with(Orders changed) {
        return new SparseOptions(
                changed.withVarying(orders.varyingEntries()), tolerance, refinement, oneTriangle, singularAllowed);
    }

    /**
     * Returns these options with another pivot tolerance, above 0 and at most 1. LU keeps the pivot that is best for fill
     * while it is at least this share of its column's largest. The default is 0.001, and 0.1 in single precision. A larger
     * one gives more accurate factors, more fill, and new pivots sooner.
     */
    public SparseOptions withPivotTolerance(double pivotTolerance) {
        if (!(pivotTolerance > 0 && pivotTolerance <= 1)) {
            throw new IllegalArgumentException(
                    "pivotTolerance is " + pivotTolerance + ", but must be above 0 and at most 1");
        }
        return new SparseOptions(orders, pivotTolerance, refinement, oneTriangle, singularAllowed);
    }

    /**
     * Returns these options with refinement on or off. When it is on, each solve measures its backward error and corrects
     * the solution if need be. When it is off, solves are faster and unchecked. Pivots are guarded
     * still, and singular matrices refused.
     */
    public SparseOptions withRefinement(boolean on) {
        return new SparseOptions(orders, tolerance, on, oneTriangle, singularAllowed);
    }

    /**
     * Returns these options for a Cholesky matrix of which only the lower or only the upper triangle is given. Each entry
     * off the diagonal then stands for its conjugate mirror image too.
     */
    public SparseOptions withOneTriangle(boolean on) {
        return new SparseOptions(orders, tolerance, refinement, on, singularAllowed);
    }

    /**
     * Returns these options with matrices that are singular to working precision solved rather than refused, as inverse
     * iteration and consistent Neumann problems need. If a pivot is exactly zero, the matrix is changed by a few roundings.
     * The solution holds an arbitrary, often huge, multiple of a null vector.
     */
    public SparseOptions withSingularAllowed(boolean on) {
        return new SparseOptions(orders, tolerance, refinement, oneTriangle, on);
    }

    Orders orders() {
        return orders;
    }

    double pivotTolerance(ElementType<?> type) {
        if (tolerance != BY_PRECISION) {
            return tolerance;
        }
        return type.isSinglePrecision() ? SINGLE_TOLERANCE : DOUBLE_TOLERANCE;
    }

    boolean refines() {
        return refinement;
    }

    boolean hasOneTriangle() {
        return oneTriangle;
    }

    boolean allowsSingular() {
        return singularAllowed;
    }
}
