package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.specialiser.Specialised;

/** Dense linear algebra on the current blocks of panels. x and c have any number of columns. */
interface DenseKernel {
    Specialised<DenseKernel> PER_LANE = new Specialised<>(DenseKernel.class, PerLaneTemplate.class);
    Specialised<DenseKernel> TILED = new Specialised<>(DenseKernel.class, TiledTemplate.class);

    /** Overwrites a block, and the one below it if there is one, with the factors of P a = L U. */
    void factor(Panel a, Pivots pivots);

    /** x = P x, where x has a block below it if the factored block had. */
    void exchange(Panel x, Pivots pivots);

    /** x = L^-1 x */
    void solveLower(Panel lu, Panel x);

    /** x = U^-1 x */
    void solveUpper(Panel lu, Panel x);

    /** c = c - a b */
    void subtractProduct(Panel c, Panel a, Panel b);

    void clear(Panel x);

    /** Returns a bit for each member with an entry that is not finite. */
    long notFinite(Panel x);
}
