package dev.ladder.internal.front.sparse;

import dev.ladder.BatchStatus;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.Scenarios;
import dev.ladder.internal.front.Statuses;
import dev.ladder.internal.pivoting.sparse.HostFactorization;
import dev.ladder.internal.pivoting.sparse.engine.BatchRefactoring;
import dev.ladder.internal.pivoting.sparse.engine.Turns;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.Function;

/** {@link BatchMembers} as any thread may call them: it checks arguments, takes turns, and knows whether there are factors. */
public final class SharedBatch<T extends Scalar> {
    final Backend backend;
    final ElementType<T> type;
    final int order;
    final int count;
    private final int entries;
    private final int interleaving;
    private final BatchRefactoring<T> refactoring;
    private final BatchMembers<T> members;
    private final Turns turns = new Turns("batch");
    private boolean factored;
    private boolean closed;

    public SharedBatch(Backend backend, ElementType<T> type, HostFactorization reference, int count) {
        this.backend = backend;
        this.type = type;
        this.count = count;
        order = reference.rules().plan().order();
        entries = reference.rules().plan().entries().callerEntries();
        refactoring = new BatchRefactoring<>(backend, type, entries);
        members = new BatchMembers<>(refactoring, reference, count);
        interleaving = members.interleaving();
    }

    public Layout valuesLayout() {
        return preferredLayout(entries);
    }

    Layout preferredLayout(int length) {
        if (interleaving == 1 || count % interleaving != 0) {
            return Layout.strided(length, count);
        }
        Layout group = Layout.interleaved(length, interleaving);
        return interleaving == count ? group : group.batched(count / interleaving, (long) length * interleaving);
    }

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
            factored = false;
            members.refactor(values, skippedMembers);
            report(status);
        } finally {
            turns.end(turn);
        }
    }

    public void refactor(Buffer<T> base, SparseMatrix<T> changes, BatchStatus status) {
        long turn = turns.exclusive();
        try {
            requireOpen();
            Statuses.codes(backend, status, count);
            Scenarios scenarios = refactoring.scenarios(base, changes, count);
            factored = false;
            members.refactor(scenarios);
            report(status);
        } finally {
            turns.end(turn);
        }
    }

    private void report(BatchStatus status) {
        factored = true;
        status.codes().copyFrom(members.outcomes);
    }

    void solveOrThrow(Operand<T> x, Transpose transpose, boolean refined) {
        try (BatchStatus status = Statuses.allocate(backend, count)) {
            solveAndReport(x, transpose, status, refined);
            int member = status.firstFailure();
            if (member >= 0) {
                // A member that could not be factored says why when it is tried again.
                ask(member, factors -> factors);
                throw Objects.requireNonNull(members.firstUnsolved);
            }
        }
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
            members.solve(x, transpose, refined);
            report(status);
        } finally {
            turns.end(turn);
        }
    }

    public Buffer<T> inverseDiagonal() {
        long turn = turns.exclusive();
        try {
            requireOpen();
            requireFactors();
            return members.inverseDiagonals();
        } finally {
            turns.end(turn);
        }
    }

    /** Puts a question to the CPU's factorization of a member. */
    public <R> R ask(int member, Function<HostFactorization, R> question) {
        long turn = turns.exclusive();
        try {
            requireOpen();
            Objects.checkIndex(member, count);
            requireFactors();
            if (members.skipped.get(member)) {
                throw new IllegalStateException("member " + member + " was skipped, and has no factors");
            }
            return question.apply(members.ownFactors(member));
        } catch (Breakdown breakdown) {
            throw Failures.ofMember(breakdown, member, -1);
        } finally {
            turns.end(turn);
        }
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

    public void close() {
        long turn = turns.last();
        try {
            closed = true;
            members.close();
        } finally {
            turns.end(turn);
        }
    }
}
