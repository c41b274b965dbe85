package dev.ladder.internal.cpu.supernodal;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** The steps of a factorization that go entry by entry, on one lane: they feed the {@link TileKernel}. */
interface EntryKernel {
    Variants<EntryKernel> VARIANTS = Variants.of(EntryTemplate.class);

    /** Copies one group of the matrix's entries, scaled, into the store, and returns the largest magnitude or NaN. */
    double place(PanelStore store, int group, Memory matrix, double[] rowScales);

    /** Packs B, whose first row is at {@code first}, into the product's strips; for Cholesky, its conjugate. */
    void packStrips(PanelStore store, Product product, int first);

    /** Returns |re| + |im| of one entry. */
    double magnitude(Memory values, int at);

    /** Returns which of {@code count} entries, {@code step} apart, is the first of the largest magnitude. */
    int indexOfLargest(Memory values, int first, int step, int count);

    /** Exchanges two runs of {@code count} entries, {@code step} apart. */
    void exchange(Memory values, int first, int second, int step, int count);

    /**
     * Finishes column k of a diagonal block: it becomes a column of L. Row k of U goes to {@code pivotRow}, from k + 1
     * on, and entry k there is cleared.
     *
     * @return whether the pivot is finite and nonzero; for Cholesky, positive
     */
    boolean divideColumn(PanelStore store, int panel, int k, Memory pivotRow);

    /** Writes U's diagonal, or the squares of Cholesky's. */
    void copyPivots(PanelStore store, Memory pivots);

    /** Lays out the diagonal block's U for {@link TileKernel#solveRows}. */
    void packUpperTriangle(PanelStore store, int panel, Memory triangle);

    /** Lays out the transpose of the diagonal block's unit L for {@link TileKernel#solveRows}. */
    void packUnitLowerTriangle(PanelStore store, int panel, Memory triangle);
}
