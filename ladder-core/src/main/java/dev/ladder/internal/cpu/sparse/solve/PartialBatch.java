package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.sparse.Scenarios;
import java.util.BitSet;

/** What a batch on the CPU offers beyond {@link dev.ladder.internal.backend.sparse.FixedPivotFactors}. */
public interface PartialBatch {
    /** Refactors all members but the skipped ones, which become unsound. */
    void refactor(Operand<?> values, BitSet skipped, int[] verdicts);

    void refactor(Scenarios scenarios, int[] verdicts);

    /** Returns a column that depends on the others, if the last refactorization proved a member singular, or else -1. */
    int dependentColumn(int member);
}
