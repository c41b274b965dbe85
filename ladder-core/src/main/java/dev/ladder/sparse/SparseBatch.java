package dev.ladder.sparse;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Factorization;
import dev.ladder.LinearSolver;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.FixedPivotFactors;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.cpu.sparse.Scenarios;
import dev.ladder.internal.front.RightHandSides;
import dev.ladder.internal.front.Statuses;
import dev.ladder.internal.pivoting.sparse.HostFactorization;
import dev.ladder.internal.pivoting.sparse.PivotRules;
import dev.ladder.internal.pivoting.sparse.SelectedInverse;
import dev.ladder.internal.pivoting.sparse.engine.BatchRefactoring;
import dev.ladder.internal.pivoting.sparse.engine.HostCopy;
import dev.ladder.internal.pivoting.sparse.engine.Turns;
import dev.ladder.internal.pivoting.sparse.engine.Verdicts;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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

    private final Backend backend;
    private final ElementType<T> type;
    private final int order;
    private final int entries;
    private final int count;
    private final int interleaving;
    private final boolean refines;
    private final PivotRules rules;
    private final BatchRefactoring<T> refactoring;
    private final Turns turns = new Turns("batch");

    /** The factorizations of members with pivots of their own, which a refactorization or a solve had to find. */
    private final @Nullable HostFactorization[] alone;

    private final int[] refactorCodes;
    private final int[] codes;
    private final Buffer<Int32> codesOnHost;

    /** Null if the batch is empty or closed. */
    private @Nullable FixedPivotFactors<T> shared;

    /** Why the last solve left its first right-hand side unsolved. */
    private @Nullable RuntimeException firstUnsolved;

    /** The members that the last refactorization left out. */
    private final BitSet skipped = new BitSet();

    private Verdicts verdicts;
    private boolean factored;
    private boolean closed;

    SparseBatch(Backend backend, ElementType<T> type, SparseAnalysis analysis, HostFactorization reference, int count) {
        this.backend = backend;
        this.type = type;
        this.count = count;
        order = analysis.pattern().rows();
        entries = analysis.pattern().entries();
        rules = reference.rules();
        refactoring = new BatchRefactoring<>(backend, type, entries);
        refines = analysis.options().refines();
        shared = order == 0 || count == 0 ? null : reference.prepare(backend, type, count);
        interleaving = shared == null ? 1 : shared.interleaving();
        alone = new HostFactorization[count];
        refactorCodes = new int[count];
        codes = new int[count];
        codesOnHost = Buffer.wrap(codes);
        verdicts = new Verdicts(backend, count);
    }

    @Override
    public int order() {
        return order;
    }

    @Override
    public ElementType<T> type() {
        return type;
    }

    @Override
    public int count() {
        return count;
    }

    /** Returns the fastest layout for the members' values. It has no gaps. */
    public Layout valuesLayout() {
        return preferredLayout(entries);
    }

    /** Returns the fastest layout for one right-hand side of each member. It has no gaps. */
    @Override
    public Layout vectorsLayout() {
        return preferredLayout(order);
    }

    private Layout preferredLayout(int length) {
        if (interleaving == 1 || count % interleaving != 0) {
            return Layout.strided(length, count);
        }
        Layout group = Layout.interleaved(length, interleaving);
        return interleaving == count ? group : group.batched(count / interleaving, (long) length * interleaving);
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
        long turn = turns.exclusive();
        try {
            requireUsable(status, "values", values);
            Arguments.type("values", values.type(), type);
            Arguments.shape("values", values, entries, 1, count);
            Arguments.readable(backend, "values", values);
            if (skippedMembers.length() > count) {
                throw new IllegalArgumentException(
                        "skippedMembers has member " + (skippedMembers.length() - 1) + ", but there are " + count);
            }
            begin(skippedMembers);
            if (shared != null) {
                refactoring.refactor(shared, values, skipped, codes);
            }
            finish(status);
        } finally {
            turns.end(turn);
        }
    }

    /**
     * Like {@link #refactor(Operand, BatchStatus)}, for members that differ from a base case in a few entries.
     *
     * @param base one matrix's values, in any memory
     * @param changes has a row for each of those values and a column for each member. Its entry (e, m) is the value of
     *     entry e in member m, in place of the base case's.
     */
    public void refactor(Buffer<T> base, SparseMatrix<T> changes, BatchStatus status) {
        long turn = turns.exclusive();
        try {
            requireOpen();
            Statuses.codes(backend, status, count);
            Scenarios scenarios = refactoring.scenarios(base, changes, count);
            begin(NONE);
            if (shared != null) {
                refactoring.refactor(shared, scenarios, codes);
            }
            finish(status);
        } finally {
            turns.end(turn);
        }
    }

    private void begin(BitSet skippedMembers) {
        factored = false;
        Arrays.fill(alone, null);
        skipped.clear();
        skipped.or(skippedMembers);
    }

    private void finish(BatchStatus status) {
        for (int member = 0; member < count; member++) {
            if (skipped.get(member)) {
                codes[member] = Codes.OK;
            } else if (codes[member] != FixedPivotFactors.SOUND) {
                factorAlone(member);
            }
        }
        System.arraycopy(codes, 0, refactorCodes, 0, count);
        factored = true;
        status.codes().copyFrom(codesOnHost);
    }

    private void factorAlone(int member) {
        try {
            alone[member] = newPivots(member);
            codes[member] = Codes.REPIVOTED;
        } catch (Breakdown breakdown) {
            codes[member] = breakdown.code();
        }
    }

    private HostFactorization newPivots(int member) {
        BatchRefactoring.requireNotSingular(shared, member);
        HostFactorization own = new HostFactorization(rules);
        if (shared != null) {
            shared.copyValues(member, Buffer.wrap(type, own.values().slots()));
        }
        own.repivot();
        return own;
    }

    @Override
    public void solveInPlace(double[] x, Transpose transpose) {
        RightHandSides.solveFromHost(backend, Buffer.wrap(type, x), b -> solveInPlace(b, transpose));
    }

    @Override
    public void solveInPlace(float[] x, Transpose transpose) {
        RightHandSides.solveFromHost(backend, Buffer.wrap(type, x), b -> solveInPlace(b, transpose));
    }

    @Override
    public void solveInPlace(Operand<T> x, Transpose transpose) {
        solveOrThrow(x, transpose, refines);
    }

    void solveOrThrow(Operand<T> x, Transpose transpose, boolean refined) {
        try (BatchStatus status = Statuses.allocate(backend, count)) {
            solveAndReport(x, transpose, status, refined);
            int member = status.firstFailure();
            if (member >= 0) {
                // A member that could not be factored says why when it is tried again.
                ask(member, factors -> factors);
                throw Objects.requireNonNull(firstUnsolved);
            }
        }
    }

    /**
     * Overwrites each column of each member with its solution. A member that could not be factored keeps its right-hand
     * sides, as does a column that could not be solved. The status repeats that of the refactorization, unless refinement finds more to say.
     */
    @Override
    public void solveInPlace(Operand<T> x, Transpose transpose, BatchStatus status) {
        solveAndReport(x, transpose, status, refines);
    }

    /** As {@link SparseFactorization#withRefinement}. */
    public LinearSolver<T> withRefinement(boolean on) {
        return on == refines ? this : new BatchSolves<>(backend, this, on);
    }

    void solveAndReport(Operand<T> x, Transpose transpose, BatchStatus status, boolean refined) {
        long turn = turns.exclusive();
        try {
            requireUsable(status, "x", x);
            Objects.requireNonNull(transpose, "transpose");
            Arguments.type("x", x.type(), type);
            Arguments.shape("x", x, order, x.layout().columns(), count);
            Arguments.writable(backend, "x", x);
            requireFactors();
            solveAll(x, transpose, refined);
            status.codes().copyFrom(codesOnHost);
        } finally {
            turns.end(turn);
        }
    }

    private void solveAll(Operand<T> x, Transpose transpose, boolean refined) {
        firstUnsolved = null;
        System.arraycopy(refactorCodes, 0, codes, 0, count);
        if (shared != null && !x.isEmpty() && !solveTogether(shared, x, transpose, refined)) {
            try (HostCopy<T> copy = new HostCopy<>(x)) {
                for (int member = 0; member < count; member++) {
                    solveAlone(copy.operand(), member, transpose, refined);
                }
            }
        }
    }

    /** Returns whether nothing is left for the host. */
    private boolean solveTogether(FixedPivotFactors<T> factors, Operand<T> x, Transpose transpose, boolean refined) {
        if (refined) {
            int solutions = Math.multiplyExact(count, x.layout().columns());
            factors.solveRefined(x, transpose, verdicts(solutions).buffer());
            return verdicts.fetch(solutions);
        }
        factors.solve(x, transpose);
        for (HostFactorization own : alone) {
            if (own != null) {
                return false;
            }
        }
        return true;
    }

    private void solveAlone(Operand<T> x, int member, Transpose transpose, boolean refined) {
        int columns = x.layout().columns();
        boolean repivoted = refactorCodes[member] == Codes.REPIVOTED;
        boolean checked = refined && refactorCodes[member] == Codes.OK && !skipped.get(member);
        for (int column = 0; column < columns; column++) {
            if (repivoted || (checked && !verdicts.isSound(member * columns + column))) {
                try {
                    HostFactorization own = ownFactors(member);
                    alone[member] = own;
                    own.solves().solveColumns(x, member, column, 1, transpose, refined);
                    codes[member] = Codes.worse(codes[member], Codes.REPIVOTED);
                } catch (Breakdown breakdown) {
                    codes[member] = Codes.worse(codes[member], breakdown.code());
                    if (firstUnsolved == null) {
                        firstUnsolved = Failures.ofMember(breakdown, member, column);
                    }
                }
            }
        }
    }

    private HostFactorization ownFactors(int member) {
        HostFactorization own = alone[member];
        return own == null ? newPivots(member) : own;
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
            return ask(member, estimator);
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
        return SparseFactorization.determinant(ask(member, HostFactorization::determinant));
    }

    @Override
    public Buffer<T> inverseDiagonal() {
        long turn = turns.exclusive();
        try {
            requireOpen();
            requireFactors();
            return Reals.buffer(type, SelectedInverse.diagonals(rules, count, skipped, this::ownFactors));
        } finally {
            turns.end(turn);
        }
    }

    private <R> R ask(int member, Function<HostFactorization, R> question) {
        long turn = turns.exclusive();
        try {
            requireOpen();
            Objects.checkIndex(member, count);
            requireFactors();
            if (skipped.get(member)) {
                throw new IllegalStateException("member " + member + " was skipped, and has no factors");
            }
            return question.apply(ownFactors(member));
        } catch (Breakdown breakdown) {
            throw Failures.ofMember(breakdown, member, -1);
        } finally {
            turns.end(turn);
        }
    }

    /** Returns room for at least this many verdicts. */
    private Verdicts verdicts(int length) {
        if (verdicts.capacity() < length) {
            Verdicts larger = new Verdicts(backend, length);
            verdicts.close();
            verdicts = larger;
        }
        return verdicts;
    }

    private void requireUsable(BatchStatus status, String name, Operand<T> operand) {
        requireOpen();
        Statuses.requireApart(Statuses.codes(backend, status, count), name, operand);
    }

    private void requireOpen() {
        backend.requireOpen();
        if (closed) {
            throw new IllegalStateException("the batch is closed");
        }
    }

    private void requireFactors() {
        if (!factored) {
            throw new IllegalStateException("the batch has no factors; refactor it first");
        }
    }

    /** Releases the factors. Closing again does nothing. */
    @Override
    public void close() {
        long turn = turns.last();
        try {
            closed = true;
            Arrays.fill(alone, null);
            verdicts.close();
            if (shared != null) {
                shared.close();
                shared = null;
            }
        } finally {
            turns.end(turn);
        }
    }
}
