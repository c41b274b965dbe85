package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** Triangular solves in place with the columns {@code from} to {@code to - 1}, for one right-hand side in each lane. */
interface SweepKernel {
    Variants<SweepKernel> VARIANTS = Variants.of(SweepTemplate.class);

    void lower(ColumnFactors factors, Memory x, int from, int to);

    void upper(ColumnFactors factors, Memory x, int from, int to);

    /** For Cholesky, solves with Lᴴ. */
    void lowerTransposed(ColumnFactors factors, Memory x, int from, int to);

    void upperTransposed(ColumnFactors factors, Memory x, int from, int to);

    void diagonal(ColumnFactors factors, Memory x);
}
