package dev.ladder.internal.cpu.block;

/** Dense linear algebra on the current blocks of cursors. x and c have any number of columns. */
interface DenseKernel {
    /** Sets the current weights to the reciprocal of each row's largest entry in three blocks, which may coincide. */
    void weigh(Pivots pivots, BlockCursor a, BlockCursor b, BlockCursor c);

    /**
     * Overwrites a block, and the one below it if there is one, with the factors of a = L U. Returns true only if no
     * entry was larger than its pivot, so that {@link #factorWithExchanges} would have done the same.
     */
    boolean factor(BlockCursor a, Pivots pivots);

    /** The same for P a = L U, given the rows' weights. */
    void factorWithExchanges(BlockCursor a, Pivots pivots);

    /** x = P x, where x has a block below it if the factored block had. */
    void exchange(BlockCursor x, Pivots pivots);

    /** x = L^-1 x */
    void solveLower(BlockCursor lu, BlockCursor x);

    /** x = U^-1 x */
    void solveUpper(BlockCursor lu, BlockCursor x);

    /** c = c - a b, where c and b have the same memory and leading dimension. */
    void subtractProduct(BlockCursor c, BlockCursor a, BlockCursor b);

    void clear(BlockCursor x);

    /** Returns a bit for each member with an entry that is not finite. */
    long notFinite(BlockCursor x);
}
