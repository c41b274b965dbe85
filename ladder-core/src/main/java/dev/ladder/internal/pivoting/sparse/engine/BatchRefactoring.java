package dev.ladder.internal.pivoting.sparse.engine;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.SparseMatrix;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.sparse.FixedPivotFactors;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.cpu.sparse.Scenarios;
import dev.ladder.internal.cpu.sparse.SparseColumns;
import dev.ladder.internal.cpu.sparse.solve.PartialBatch;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The refactorizations of a batch that the CPU does in part. Any other back end gets all values from the host.
 *
 * @param entries the number of a member's values
 */
public record BatchRefactoring<T>(Backend backend, ElementType<T> type, int entries) {
    /** Checks and copies the caller's arguments. */
    public Scenarios scenarios(Buffer<T> base, SparseMatrix<?> changes, int count) {
        Arguments.type("base", base.type(), type);
        Arguments.length("base", base, entries);
        SparseColumns columns = SparseColumns.of("changes", changes, type, entries);
        if (columns.count() != count) {
            throw new IllegalArgumentException(
                    "changes has " + columns.count() + " columns, but must have one for each of " + count + " members");
        }
        return Scenarios.of(base, columns);
    }

    /** Refactors all members but the skipped ones, which become unsound. */
    public void refactor(FixedPivotFactors<T> factors, Operand<T> values, BitSet skipped, int[] verdicts) {
        if (skipped.isEmpty()) {
            factors.refactor(values, verdicts);
        } else if (factors instanceof PartialBatch batch) {
            batch.refactor(values, skipped, verdicts);
        } else {
            // The copy is left open, since closing would write it back.
            Operand<T> given = new HostCopy<>(values).operand();
            Memory all = Scratch.newMemory(type, (long) entries * verdicts.length);
            int parts = type.parts();
            for (int member = 0, index = 0; member < verdicts.length; member++) {
                for (int k = 0; k < entries * parts; k++) {
                    double value =
                            skipped.get(member) ? Double.NaN : Operands.read(given, member, k / parts, k % parts);
                    Reals.set(all, index++, value);
                }
            }
            refactorFromHost(factors, all, verdicts);
        }
    }

    public void refactor(FixedPivotFactors<T> factors, Scenarios scenarios, int[] verdicts) {
        if (factors instanceof PartialBatch batch) {
            batch.refactor(scenarios, verdicts);
            return;
        }
        Memory one = Scratch.newMemory(type, entries);
        Memory all = Scratch.newMemory(type, (long) entries * verdicts.length);
        for (int member = 0; member < verdicts.length; member++) {
            scenarios.write(member, 1, one);
            Memory.copy(one, 0, all, member * one.byteSize(), one.byteSize());
        }
        refactorFromHost(factors, all, verdicts);
    }

    private void refactorFromHost(FixedPivotFactors<T> factors, Memory all, int[] verdicts) {
        try (Buffer<T> uploaded = backend.copyOf(Reals.buffer(type, all))) {
            factors.refactor(uploaded.as(Layout.strided(entries, verdicts.length)), verdicts);
        }
    }

    /** Throws {@link Breakdown} if the last refactorization proved a member singular. */
    public static void requireNotSingular(@Nullable FixedPivotFactors<?> factors, int member) {
        int column = factors instanceof PartialBatch batch ? batch.dependentColumn(member) : -1;
        if (column >= 0) {
            throw Breakdown.singular(column);
        }
    }
}
