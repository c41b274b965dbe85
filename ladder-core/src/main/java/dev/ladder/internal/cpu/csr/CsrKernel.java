package dev.ladder.internal.cpu.csr;

import dev.ladder.data.Layout;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.fill.FactorPattern;

/** Elimination and substitution by rows. Only the last three methods use more than one lane. */
interface CsrKernel {
    Variants<CsrKernel> VARIANTS = Variants.of(CsrTemplate.class);

    void setOne(Memory values, long position);

    /** Fills the factors with the entries of the matrix that their sources name. */
    void place(Memory matrix, int[] sources, Memory factors);

    /** Factors in place, with one scalar of {@code row} for each column. A Cholesky pivot is never negative. */
    void eliminate(FactorPattern pattern, Memory factors, Memory row);

    void fillWithNaN(Memory values, int length);

    void magnitudes(Memory values, double[] sizes);

    /** A diagonal entry that the pattern lacks is zero. */
    void copyDiagonal(FactorPattern pattern, Memory values, Memory diagonal);

    /** Sets each z to its size; if {@code aligned}, in the direction of z times the diagonal entry. */
    void loadProbe(double[] sizes, boolean aligned, Memory diagonal, Memory z);

    /** Sets pack i to row {@code order[i]} of the columns from {@code first} on, one in each lane. */
    void gather(Memory b, Layout layout, int first, int[] order, Memory packs);

    /** Overwrites the packs y with the solution of L U z = y. */
    void substitute(FactorPattern pattern, Memory factors, Memory packs);

    /** The reverse of {@link #gather}. */
    void scatter(Memory b, Layout layout, int first, int[] order, Memory packs);
}
