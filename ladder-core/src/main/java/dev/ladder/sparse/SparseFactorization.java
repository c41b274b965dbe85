package dev.ladder.sparse;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.Factorization;
import dev.ladder.GpuContext;
import dev.ladder.LinearSolver;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.front.sparse.FactorSolves;
import dev.ladder.internal.front.sparse.SharedBatch;
import dev.ladder.internal.front.sparse.SharedEngine;
import dev.ladder.internal.memory.Region;
import dev.ladder.internal.pivoting.PivotProduct;
import dev.ladder.internal.pivoting.sparse.ExplicitFactors;
import dev.ladder.internal.pivoting.sparse.HostFactorization;
import dev.ladder.internal.pivoting.sparse.PivotRules;
import dev.ladder.internal.pivoting.sparse.SelectedInverse;
import dev.ladder.internal.pivoting.sparse.engine.DeviceEngine;
import dev.ladder.internal.pivoting.sparse.engine.Engine.PivotPolicy;
import dev.ladder.internal.pivoting.sparse.engine.EntryOrder;
import dev.ladder.internal.pivoting.sparse.engine.HostEngine;
import dev.ladder.internal.pivoting.sparse.search.SparsePlan;
import java.util.Objects;

/**
 * The factors of a square sparse matrix, which can be computed again for new values at the same positions. It keeps its
 * own copy of the values.
 *
 * <p>Arrays of {@code double} serve {@code Float64} and {@code Complex128}, and arrays of {@code float} the other two
 * types; a complex element is two adjacent entries. Arrays may be used with any context, and buffers must be the
 * context's own. On one CPU thread, a warm refactorization that keeps its pivots and a solve in place allocate nothing.
 *
 * <p>After a failed refactorization there is nothing to solve with, but the next one may succeed.
 *
 * <p>Any number of threads may solve and query at once. A refactorization must be alone: of two calls that would
 * overlap otherwise, the later throws {@link IllegalStateException} and changes nothing.
 *
 * @param <T> the scalar type
 */
public abstract sealed class SparseFactorization<T extends Scalar> implements Factorization<T>
        permits SparseLu, SparseCholesky {
    private static final double[] NO_DOUBLES = {};
    private static final float[] NO_FLOATS = {};

    private final Backend backend;
    private final ElementType<T> type;
    private final SparseAnalysis analysis;
    private final SharedEngine<T> engine;
    private final FactorSolves<T> solves;

    SparseFactorization(Context context, SparseMatrix<T> matrix, SparseAnalysis analysis) {
        this.backend = Backend.of(context);
        this.type = matrix.type();
        this.analysis = analysis;
        Buffer<T> values = valuesOf(matrix);
        SparsePlan plan = analysis.plan();
        Cpu cpu = ((Cpu.Holder) context).host();
        SparseOptions options = analysis.options();
        HostFactorization host = new HostFactorization(
                new PivotRules(cpu, type, plan, options.pivotTolerance(type), options.allowsSingular()));
        engine = new SharedEngine<>(
                !(context instanceof GpuContext) || plan.order() == 0
                        ? new HostEngine<>(host)
                        : new DeviceEngine<>(
                                backend, type, host, analysis.pattern().entries()),
                plan.order());
        solves = new FactorSolves<>(backend, type, plan.order(), engine, options.refines());
        try {
            engine().factor(values, true, PivotPolicy.IF_STALE);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /**
     * Factors new values, given in the order of the analysed pattern's entries. The last pivots are kept while their
     * multipliers and growth stay small, and chosen anew otherwise.
     *
     * @throws BreakdownException if the matrix is singular to working precision, not finite or, for Cholesky, not positive definite
     */
    public final Pivots refactor(double[] values) {
        return pivots(engine().factorArray(checked(values), NO_FLOATS, PivotPolicy.IF_STALE));
    }

    /** Like {@link #refactor(double[])}. */
    public final Pivots refactor(float[] values) {
        return pivots(engine().factorArray(NO_DOUBLES, checked(values), PivotPolicy.IF_STALE));
    }

    /** Like {@link #refactor(double[])}. */
    public final Pivots refactor(Buffer<T> values) {
        return factor(values, PivotPolicy.IF_STALE);
    }

    /**
     * Like {@link #refactor(double[])}, for a matrix that may list its entries in another order.
     *
     * @throws IllegalArgumentException unless the analysis {@linkplain SparseAnalysis#matches matches} its pattern
     */
    public final Pivots refactor(SparseMatrix<T> matrix) {
        return pivots(engine().factor(valuesOf(matrix), true, PivotPolicy.IF_STALE));
    }

    /**
     * Like {@link #refactor(double[])}, and with its results, but computes only the columns that depend on the entries
     * that differ from the last values. List those that return to an earlier value too: if one differs that is not
     * listed, everything is computed. So it is on a GPU.
     */
    public final Pivots refactor(double[] values, int[] changedEntries) {
        Arguments.indices("changedEntries", changedEntries, entries());
        return pivots(engine().factorChanges(checked(values), NO_FLOATS, changedEntries));
    }

    /** Like {@link #refactor(double[], int[])}. */
    public final Pivots refactor(float[] values, int[] changedEntries) {
        Arguments.indices("changedEntries", changedEntries, entries());
        return pivots(engine().factorChanges(NO_DOUBLES, checked(values), changedEntries));
    }

    /** Like {@link #refactor(double[])}, but chooses the pivots for these values even if the last are sound. */
    public final Pivots repivot(double[] values) {
        return pivots(engine().factorArray(checked(values), NO_FLOATS, PivotPolicy.ALWAYS));
    }

    /** Like {@link #repivot(double[])}. */
    public final Pivots repivot(float[] values) {
        return pivots(engine().factorArray(NO_DOUBLES, checked(values), PivotPolicy.ALWAYS));
    }

    /** Like {@link #repivot(double[])}. */
    public final Pivots repivot(Buffer<T> values) {
        return factor(values, PivotPolicy.ALWAYS);
    }

    private Pivots factor(Buffer<T> values, PivotPolicy policy) {
        Arguments.readable(backend, "values", values);
        Arguments.type("values", values.type(), type);
        Arguments.length("values", values, entries());
        return pivots(engine().factor(values, false, policy));
    }

    @Override
    public final void solveInPlace(double[] x, Transpose transpose) {
        solves.solveInPlace(x, transpose);
    }

    @Override
    public final void solveInPlace(float[] x, Transpose transpose) {
        solves.solveInPlace(x, transpose);
    }

    @Override
    public final void solveInPlace(Buffer<T> x, Transpose transpose) {
        solves.solveInPlace(x, transpose);
    }

    @Override
    public final void solveInPlace(Operand<T> x, Transpose transpose, BatchStatus status) {
        solves.solveInPlace(x, transpose, status);
    }

    /**
     * Overwrites each column of each member with its solution. The columns of a member share the vector lanes. Unless
     * {@linkplain SparseOptions#withRefinement refinement} is off, each solution is corrected until its backward error is
     * a few roundings. Should that take other pivots, the next refactorization starts from them.
     *
     * @throws BreakdownException if refinement is on, and a right-hand side is not finite or no small backward error can
     *     be reached. It names the column, which keeps its right-hand side. Others may have been solved.
     */
    @Override
    public final void solveInPlace(Operand<T> x, Transpose transpose) {
        solves.solveInPlace(x, transpose);
    }

    /**
     * Returns a view of these factors whose solves have {@linkplain SparseOptions#withRefinement refinement} on or off,
     * whatever the options say. It follows refactorizations, and costs nothing to make.
     */
    public final LinearSolver<T> withRefinement(boolean on) {
        return solves.withRefinement(on);
    }

    /**
     * Returns the wanted rows of A⁻¹ B, column by column, in a new host buffer. It visits only the part of the factors
     * that the rows and B's entries reach, unless the fill is heavy or the solutions need refinement.
     *
     * @throws BreakdownException as {@link #solveInPlace(Operand, Transpose)} does
     */
    public final Buffer<T> solveSelected(SparseMatrix<T> rightHandSides, int[] wantedRows) {
        return solveSelected(rightHandSides, wantedRows, Transpose.NONE);
    }

    /** Like {@link #solveSelected(SparseMatrix, int[])}, with A, Aᵀ or Aᴴ. */
    public final Buffer<T> solveSelected(SparseMatrix<T> rightHandSides, int[] wantedRows, Transpose transpose) {
        return solves.solveSelected(rightHandSides, wantedRows, transpose);
    }

    @Override
    public final Buffer<T> inverseDiagonal() {
        return Reals.buffer(type, engine().ask(SelectedInverse::diagonal));
    }

    /** Returns the entries of A⁻¹ at the positions of the analysed pattern, in its order, in a new host buffer. */
    public final Buffer<T> inverseEntries() {
        return Reals.buffer(type, engine().ask(host -> SelectedInverse.entries(host, analysis.pattern())));
    }

    /** Returns room for {@code count} matrices of this pattern, which start from the current pivots. */
    public final SparseBatch<T> batch(int count) {
        Arguments.atLeast("count", count, 0);
        return engine().ask(host -> new SparseBatch<>(
                new SharedBatch<>(backend, type, host, count),
                analysis.options().refines()));
    }

    @Override
    public final double conditionEstimate(int member) {
        Objects.checkIndex(member, 1);
        return engine().ask(HostFactorization::conditionEstimate);
    }

    @Override
    public final double scaledConditionEstimate(int member) {
        Objects.checkIndex(member, 1);
        return engine().ask(HostFactorization::scaledConditionEstimate);
    }

    @Override
    public final Determinant determinant() {
        return determinant(0);
    }

    @Override
    public final Determinant determinant(int member) {
        Objects.checkIndex(member, 1);
        return determinant(engine().ask(HostFactorization::determinant));
    }

    static Determinant determinant(PivotProduct product) {
        return new Determinant(product.logAbs(), product.signRe(), product.signIm());
    }

    /** Returns the number of entries in the factors, counting one diagonal and, for Cholesky, one triangle. */
    public final long factorEntries() {
        return engine().factorEntries();
    }

    /**
     * Returns L, with its diagonal, sorted by column and then by row. For LU, L U = P A Q and the diagonal is 1; for
     * Cholesky, L Lᴴ = P A Q and Q = Pᵀ. Entry (i, j) of P A Q is A({@code rowOrder()[i]}, {@code columnOrder()[j]}).
     * Each call costs a factorization.
     */
    public final SparseMatrix<T> lower() {
        return explicitFactors().lower();
    }

    /** Returns the row of each pivot. */
    public final int[] rowOrder() {
        return engine().ask(HostFactorization::rowOrder).clone();
    }

    /** Returns the column of each pivot. */
    public final int[] columnOrder() {
        return engine().ask(HostFactorization::columnOrder).clone();
    }

    @Override
    public final int count() {
        return 1;
    }

    @Override
    public final Layout vectorsLayout() {
        return Layout.vector(order());
    }

    @Override
    public final int order() {
        return analysis.pattern().rows();
    }

    @Override
    public final ElementType<T> type() {
        return type;
    }

    /** Returns the analysis, which other factorizations may share. */
    public final SparseAnalysis analysis() {
        return analysis;
    }

    /** Releases the factors. On the CPU they are garbage collected anyway. Closing again does nothing. */
    @Override
    public final void close() {
        engine.close();
    }

    final ExplicitFactors<T> explicitFactors() {
        return engine().ask(host -> host.explicitFactors(type));
    }

    private SharedEngine<T> engine() {
        backend.requireOpen();
        return engine;
    }

    private int entries() {
        return analysis.pattern().entries();
    }

    private Buffer<T> valuesOf(SparseMatrix<T> matrix) {
        Arguments.type("matrix", matrix.type(), type);
        Region.of("the matrix's values", matrix.values()).requireOpen("the buffer of the matrix's values");
        if (matrix.pattern().equals(analysis.pattern())) {
            return matrix.values();
        }
        return EntryOrder.between(matrix.pattern(), analysis.pattern())
                .orElseThrow(() -> new IllegalArgumentException("the pattern has changed: the entries of this "
                        + matrix.pattern() + " are not at the positions of the analysed " + analysis.pattern()))
                .carry(matrix.values());
    }

    private double[] checked(double[] values) {
        Arguments.array("values", ElementType.FLOAT64, values.length, type, entries());
        return values;
    }

    private float[] checked(float[] values) {
        Arguments.array("values", ElementType.FLOAT32, values.length, type, entries());
        return values;
    }

    private static Pivots pivots(boolean changed) {
        return changed ? Pivots.REPIVOTED : Pivots.KEPT;
    }
}
