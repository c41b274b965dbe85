package dev.ladder.sparse;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Factorization;
import dev.ladder.LinearSolver;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.Transpose;
import dev.ladder.internal.front.sparse.BatchSolves;
import dev.ladder.internal.front.sparse.SharedBatch;
import dev.ladder.internal.pivoting.sparse.HostFactorization;
import java.util.BitSet;
import java.util.function.Function;

/**
 * Many matrices of one pattern, refactored and solved across vector lanes and threads, or on a GPU. Every member starts
 * from the pivots that the factorization had when it made the batch. A member for which they are unsound gets pivots of
 * its own, on the CPU, until the next refactorization.
 *
 * <p>A member's results depend on those first pivots and on its own numbers, but not on its place, its neighbours or the
 * size of the batch. The batch outlives its factorization. It serves one call at a time: one that would overlap
 * another throws {@link IllegalStateException}. On a GPU, its calls wait for the guard's verdicts.
 *
 * @param <T> the scalar type
 */
public final class SparseBatch<T extends Scalar> implements Factorization<T> {
    private static final BitSet NONE = new BitSet();

    private final SharedBatch<T> batch;
    private final BatchSolves<T> solves;

    SparseBatch(SharedBatch<T> batch, boolean refined) {
        this.batch = batch;
        solves = new BatchSolves<>(batch, refined);
    }

    @Override
    public int order() {
        return solves.order();
    }

    @Override
    public ElementType<T> type() {
        return solves.type();
    }

    @Override
    public int count() {
        return solves.count();
    }

    /** Returns the fastest layout for the members' values. It has no gaps. */
    public Layout valuesLayout() {
        return batch.valuesLayout();
    }

    /** Returns the fastest layout for one right-hand side of each member. It has no gaps. */
    @Override
    public Layout vectorsLayout() {
        return solves.vectorsLayout();
    }

    /**
     * Factors every member, from a vector of values each, in the order of the analysed pattern's entries. The status tells
     * which kept the pivots, which got new ones, and which cannot be factored. For Cholesky, a member that is not
     * Hermitian counts as a breakdown.
     */
    public void refactor(Operand<T> values, BatchStatus status) {
        refactor(values, NONE, status);
    }

    /**
     * Like {@link #refactor(Operand, BatchStatus)}, without some members, such as those that have converged. Until the
     * next refactorization they have no factors: solves leave their part of x as it is, and their outcome is OK.
     */
    public void refactor(Operand<T> values, BitSet skippedMembers, BatchStatus status) {
        batch.refactor(values, skippedMembers, status);
    }

    /**
     * Like {@link #refactor(Operand, BatchStatus)}, for members that differ from a base case in a few entries.
     *
     * @param base one matrix's values, in any memory
     * @param changes has a row for each of those values and a column for each member. Its entry (e, m) is the value of
     *     entry e in member m, in place of the base case's.
     */
    public void refactor(Buffer<T> base, SparseMatrix<T> changes, BatchStatus status) {
        batch.refactor(base, changes, status);
    }

    @Override
    public void solveInPlace(double[] x, Transpose transpose) {
        solves.solveInPlace(x, transpose);
    }

    @Override
    public void solveInPlace(float[] x, Transpose transpose) {
        solves.solveInPlace(x, transpose);
    }

    @Override
    public void solveInPlace(Operand<T> x, Transpose transpose) {
        solves.solveInPlace(x, transpose);
    }

    /**
     * Overwrites each column of each member with its solution. A member that could not be factored keeps its right-hand
     * sides, as does a column that could not be solved. The status repeats that of the refactorization, unless refinement finds more to say.
     */
    @Override
    public void solveInPlace(Operand<T> x, Transpose transpose, BatchStatus status) {
        solves.solveInPlace(x, transpose, status);
    }

    /** As {@link SparseFactorization#withRefinement}. */
    public LinearSolver<T> withRefinement(boolean on) {
        return on == solves.refined() ? this : new BatchSolves<>(batch, on);
    }

    @Override
    public double conditionEstimate(int member) {
        return estimate(member, HostFactorization::conditionEstimate);
    }

    @Override
    public double scaledConditionEstimate(int member) {
        return estimate(member, HostFactorization::scaledConditionEstimate);
    }

    private double estimate(int member, Function<HostFactorization, Double> estimator) {
        try {
            return batch.ask(member, estimator);
        } catch (BreakdownException _) {
            return Double.POSITIVE_INFINITY;
        }
    }

    /**
     * Returns a member's determinant. Like the estimates, it may cost a factorization on the CPU.
     *
     * @throws BreakdownException if the member cannot be factored
     */
    @Override
    public Determinant determinant(int member) {
        return SparseFactorization.determinant(batch.ask(member, HostFactorization::determinant));
    }

    @Override
    public Buffer<T> inverseDiagonal() {
        return batch.inverseDiagonal();
    }

    /** Releases the factors. Closing again does nothing. */
    @Override
    public void close() {
        batch.close();
    }
}
