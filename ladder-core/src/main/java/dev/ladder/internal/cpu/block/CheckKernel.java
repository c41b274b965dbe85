package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.runtime.Variants;

/** The steps that scale and check a solve. They take an entry at a time, in block rows {@code from} to {@code to - 1}. */
interface CheckKernel {
    Variants<CheckKernel> VARIANTS = Variants.of(CheckTemplate.class);

    /**
     * Finds for each row of block row k the power of two that brings its largest size into [1, 2). Where that would make
     * an entry underflow, or the row is near overflow, the scale is NaN, which fails every check.
     */
    void findScales(BlockRows rows, int k, BlockCursor scales);

    void scale(BlockCursor x, BlockCursor scales, int from, int to);

    /** target = factor |source| */
    void takeSizes(BlockCursor target, BlockCursor source, double factor, int from, int to);

    /** x = x + step */
    void add(BlockCursor x, BlockCursor step, int to);

    /** Fills a column with pseudo-random numbers in [-1, 1) that depend on the seed and the row alone. */
    void randomise(BlockCursor x, int column, int seed, int to);

    /** Fills all columns with NaN. */
    void spoil(BlockCursor x, int to);

    /** Returns a bit for each lane in which s is finite and a |r| + b s is under the limit, all down a column. */
    long within(BlockCursor r, BlockCursor s, int column, int to, double a, double b, double limit);

    /** Finds the extreme sizes in a column. The greatest is NaN unless all are finite. */
    void measure(BlockCursor x, int column, int to, Extremes sizes);

    /** Returns a bit for each lane in which the sizes in a column add up to a number between two limits. */
    long sumBetween(BlockCursor x, int column, int to, double low, double high);

    /** Returns a bit for each lane in which a column is finite. */
    long finite(BlockCursor x, int column, int to);
}
