package dev.ladder.sparse;

import dev.ladder.BatchStatus;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.FixedPivotFactors;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.HostFactorization;
import dev.ladder.internal.front.Statuses;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Many matrices of one pattern, refactored and solved across vector lanes and threads, or on a GPU. Every member starts
 * from the pivots that the factorization had when it made the batch. A member for which they are unsound gets pivots of
 * its own, on the CPU, until the next refactorization.
 *
 * <p>A member's results depend on those first pivots and on its own numbers, but not on its place, its neighbours or the
 * size of the batch. The batch outlives its factorization, and is not thread-safe. On a GPU, its calls wait for the
 * guard's verdicts.
 *
 * @param <T> the scalar type
 */
public final class SparseBatch<T extends Scalar> implements AutoCloseable {
    private final Backend backend;
    private final ElementType<T> type;
    private final int order;
    private final int entries;
    private final int count;
    private final int lastPivot;
    private final int interleaving;
    private final boolean refines;
    private final Supplier<HostFactorization> newFactorization;

    /** The factorizations of members with pivots of their own. */
    private final @Nullable HostFactorization[] alone;

    private final int[] refactorCodes;
    private final int[] codes;
    private final Buffer<Int32> codesOnHost;

    /** Null if the batch is empty or closed. */
    private @Nullable FixedPivotFactors<T> shared;

    private Verdicts verdicts;
    private boolean factored;
    private boolean closed;

    SparseBatch(Backend backend, ElementType<T> type, SparseAnalysis analysis, HostFactorization reference, int count) {
        this.backend = backend;
        this.type = type;
        this.count = count;
        order = analysis.pattern().rows();
        entries = analysis.pattern().entries();
        lastPivot = order == 0 ? 0 : reference.columnOrder()[order - 1];
        refines = reference.refines();
        newFactorization = reference.siblings();
        shared = order == 0 || count == 0 ? null : backend.sparse().prepare(type, reference.structure(), count);
        interleaving = shared == null ? 1 : shared.interleaving();
        alone = new HostFactorization[count];
        refactorCodes = new int[count];
        codes = new int[count];
        codesOnHost = Buffer.wrap(codes);
        verdicts = new Verdicts(backend, count);
    }

    /** Returns the number of members. */
    public int count() {
        return count;
    }

    /** Returns the fastest layout for the members' values. It has no gaps. */
    public Layout valuesLayout() {
        return preferredLayout(entries);
    }

    /** Returns the fastest layout for one right-hand side of each member. It has no gaps. */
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
        requireUsable(status, "values", values);
        Arguments.type("values", values.type(), type);
        Arguments.shape("values", values, entries, 1, count);
        Arguments.readable(backend, "values", values);
        factored = false;
        Arrays.fill(alone, null);
        Arrays.fill(codes, Codes.OK);
        if (shared != null) {
            shared.refactor(values, verdicts(count).buffer());
            boolean allSound = verdicts.fetch(count);
            for (int member = 0; !allSound && member < count; member++) {
                if (!verdicts.isSound(member)) {
                    factorAlone(shared, member);
                }
            }
        }
        System.arraycopy(codes, 0, refactorCodes, 0, count);
        factored = true;
        status.codes().copyFrom(codesOnHost);
    }

    private void factorAlone(FixedPivotFactors<T> source, int member) {
        try {
            alone[member] = newPivots(source, member);
            codes[member] = Codes.REPIVOTED;
        } catch (Breakdown breakdown) {
            codes[member] = Failures.code(breakdown, lastPivot);
        }
    }

    private HostFactorization newPivots(FixedPivotFactors<T> source, int member) {
        HostFactorization own = newFactorization.get();
        source.copyValues(member, Buffer.wrap(type, own.values().slots()));
        own.repivot();
        return own;
    }

    /** Overwrites each member's right-hand sides with its solutions of A X = B. */
    public void solveInPlace(Operand<T> x, BatchStatus status) {
        solveInPlace(x, Transpose.NONE, status);
    }

    /**
     * Overwrites each column of each member with its solution. A member that could not be factored keeps its right-hand
     * sides. The status repeats that of the refactorization, unless refinement finds more to say.
     */
    public void solveInPlace(Operand<T> x, Transpose transpose, BatchStatus status) {
        requireUsable(status, "x", x);
        Objects.requireNonNull(transpose, "transpose");
        Arguments.type("x", x.type(), type);
        Arguments.shape("x", x, order, x.layout().columns(), count);
        Arguments.writable(backend, "x", x);
        if (!factored) {
            throw new IllegalStateException("the batch has no factors; refactor it first");
        }
        System.arraycopy(refactorCodes, 0, codes, 0, count);
        if (shared != null && !x.isEmpty() && !solveTogether(shared, x, transpose)) {
            try (HostCopy<T> copy = new HostCopy<>(x)) {
                for (int member = 0; member < count; member++) {
                    solveAlone(shared, copy.operand(), member, transpose);
                }
            }
        }
        status.codes().copyFrom(codesOnHost);
    }

    /** Returns whether nothing is left for the host. */
    private boolean solveTogether(FixedPivotFactors<T> factors, Operand<T> x, Transpose transpose) {
        if (refines) {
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

    private void solveAlone(FixedPivotFactors<T> source, Operand<T> x, int member, Transpose transpose) {
        HostFactorization own = alone[member];
        int columns = x.layout().columns();
        try {
            if (own != null) {
                own.solve(x, member, transpose);
            } else if (refines && refactorCodes[member] == Codes.OK) {
                for (int column = 0; column < columns; column++) {
                    if (!verdicts.isSound(member * columns + column)) {
                        own = own == null ? newPivots(source, member) : own;
                        own.solveColumns(x, member, column, 1, transpose);
                        codes[member] = Codes.REPIVOTED;
                    }
                }
            }
        } catch (Breakdown breakdown) {
            codes[member] = Failures.code(breakdown, lastPivot);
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
        backend.requireOpen();
        if (closed) {
            throw new IllegalStateException("the batch is closed");
        }
        Statuses.requireApart(Statuses.codes(backend, status, count), name, operand);
    }

    /** Releases the factors. Closing again does nothing. */
    @Override
    public void close() {
        closed = true;
        Arrays.fill(alone, null);
        verdicts.close();
        if (shared != null) {
            shared.close();
            shared = null;
        }
    }
}
