package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** Left-looking refactorization of the columns {@code from} to {@code to - 1}. The work vector is zero between columns. */
interface ColumnKernel {
    Variants<ColumnKernel> VARIANTS = Variants.of(ColumnTemplate.class);

    void lu(ColumnFactors factors, Memory values, Memory work, int from, int to);

    /** {@code cursors} holds, for each column of L, its first entry in a row not yet factored. */
    void cholesky(ColumnFactors factors, Memory values, Memory work, int[] cursors, int from, int to);
}
