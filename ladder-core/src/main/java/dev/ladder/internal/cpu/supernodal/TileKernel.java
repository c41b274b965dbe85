package dev.ladder.internal.cpu.supernodal;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** The register-tiled dense kernels, in which nearly all the arithmetic of a factorization is done. */
interface TileKernel {
    Variants<TileKernel> VARIANTS = Variants.of(TileTemplate.class);

    /** The vectors across a tile of a product. Its four rows make eight accumulators, which hide an FMA's latency. */
    int STRIP_VECTORS = 2;

    /** The vectors of rows that a triangular solve takes at once. */
    int SOLVE_VECTORS = 4;

    /** Subtracts rows {@code from} to {@code to - 1} of A, whose row 0 is at {@code source}, times one strip. */
    void subtractStrip(Memory values, Product product, int source, int strip, int from, int to);

    /**
     * Subtracts from a diagonal block the product of its column k, below the diagonal, and {@code pivotRow}, which is
     * zero up to k and from the block's width on. For Cholesky it skips most of the upper triangle.
     */
    void subtractOuterProduct(PanelStore store, int panel, int k, Memory pivotRow);

    /**
     * Overwrites rows X with X T⁻¹, and returns the largest magnitude in the result.
     *
     * @param triangle column j of the upper triangular T starts at j * width, and holds its entries negated, then the
     *     reciprocal of its diagonal
     * @param packs room for {@link #SOLVE_VECTORS} vectors per column
     */
    double solveRows(Memory values, int first, int count, int width, Memory triangle, Memory packs);
}
