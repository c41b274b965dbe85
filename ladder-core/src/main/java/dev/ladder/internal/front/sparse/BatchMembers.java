package dev.ladder.internal.front.sparse;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.sparse.FixedPivotFactors;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.cpu.sparse.Scenarios;
import dev.ladder.internal.pivoting.sparse.HostFactorization;
import dev.ladder.internal.pivoting.sparse.PivotRules;
import dev.ladder.internal.pivoting.sparse.SelectedInverse;
import dev.ladder.internal.pivoting.sparse.engine.BatchRefactoring;
import dev.ladder.internal.pivoting.sparse.engine.HostCopy;
import dev.ladder.internal.pivoting.sparse.engine.Verdicts;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The factors of a batch's members: together with the first pivots where those are sound, and otherwise alone on the CPU.
 * It trusts its arguments. Not thread-safe.
 */
final class BatchMembers<T> {
    /** The outcome of the last call for each member. */
    final Buffer<Int32> outcomes;

    /** The members that the last refactorization left out. */
    final BitSet skipped = new BitSet();

    /** Why the last solve left its first right-hand side unsolved. */
    @Nullable
    RuntimeException firstUnsolved;

    private final Backend backend;
    private final ElementType<T> type;
    private final int count;
    private final PivotRules rules;
    private final BatchRefactoring<T> refactoring;

    /** The factorizations of members with pivots of their own, which a refactorization or a solve had to find. */
    private final @Nullable HostFactorization[] alone;

    private final int[] refactorCodes;
    private final int[] codes;

    /** Null if the batch is empty or closed. */
    private @Nullable FixedPivotFactors<T> shared;

    private Verdicts verdicts;

    BatchMembers(BatchRefactoring<T> refactoring, HostFactorization reference, int count) {
        this.refactoring = refactoring;
        this.count = count;
        backend = refactoring.backend();
        type = refactoring.type();
        rules = reference.rules();
        shared = rules.plan().order() == 0 || count == 0 ? null : reference.prepare(backend, type, count);
        alone = new HostFactorization[count];
        refactorCodes = new int[count];
        codes = new int[count];
        outcomes = Buffer.wrap(codes);
        verdicts = new Verdicts(backend, count);
    }

    int interleaving() {
        return shared == null ? 1 : shared.interleaving();
    }

    void refactor(Operand<T> values, BitSet skippedMembers) {
        begin(skippedMembers);
        if (shared != null) {
            refactoring.refactor(shared, values, skipped, codes);
        }
        finish();
    }

    void refactor(Scenarios scenarios) {
        begin(new BitSet(0));
        if (shared != null) {
            refactoring.refactor(shared, scenarios, codes);
        }
        finish();
    }

    private void begin(BitSet skippedMembers) {
        Arrays.fill(alone, null);
        skipped.clear();
        skipped.or(skippedMembers);
    }

    private void finish() {
        for (int member = 0; member < count; member++) {
            if (skipped.get(member)) {
                codes[member] = Codes.OK;
            } else if (codes[member] != FixedPivotFactors.SOUND) {
                factorAlone(member);
            }
        }
        System.arraycopy(codes, 0, refactorCodes, 0, count);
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

    void solve(Operand<T> x, Transpose transpose, boolean refined) {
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

    /** Returns the CPU's factorization of a member that was not skipped, or throws {@link Breakdown}. */
    HostFactorization ownFactors(int member) {
        HostFactorization own = alone[member];
        return own == null ? newPivots(member) : own;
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

    Buffer<T> inverseDiagonals() {
        return Reals.buffer(type, SelectedInverse.diagonals(rules, count, skipped, this::ownFactors));
    }

    void close() {
        Arrays.fill(alone, null);
        verdicts.close();
        if (shared != null) {
            shared.close();
            shared = null;
        }
    }
}
