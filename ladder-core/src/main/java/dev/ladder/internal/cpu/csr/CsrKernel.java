package dev.ladder.internal.cpu.csr;

import dev.ladder.data.Layout;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.schedule.FactorPattern;

/** Elimination and substitution by rows. Only the last three methods use more than one lane. */
interface CsrKernel {
    Variants<CsrKernel> VARIANTS = Variants.of(CsrTemplate.class);

    void setOne(Memory values, long position);

    /** Fills the factors with the entries of the matrix that their sources name. */
    void place(Memory matrix, int[] sources, Memory factors);

    /** Factors in place, with one scalar of {@code row} for each column, and returns a code in the factors' order. */
    int eliminate(FactorPattern pattern, Memory factors, Memory row);

    /** Sets pack i to row {@code order[i]} of the columns from {@code first} on, one in each lane. */
    void gather(Memory b, Layout layout, int first, int[] order, Memory packs);

    /** Overwrites the packs y with the solution of L U z = y. */
    void substitute(FactorPattern pattern, Memory factors, Memory packs);

    /** The reverse of {@link #gather}. */
    void scatter(Memory b, Layout layout, int first, int[] order, Memory packs);
}
