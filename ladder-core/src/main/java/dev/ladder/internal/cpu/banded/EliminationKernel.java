package dev.ladder.internal.cpu.banded;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Variants;

/** The steps of Gaussian elimination on a {@link Band}. Each covers the positions from {@code from} up to {@code to}. */
interface EliminationKernel {
    Variants<EliminationKernel> VARIANTS = Variants.of(EliminationTemplate.class);

    static EliminationKernel of(int half, int lanes, ElementType<?> type) {
        return VARIANTS.withParameter(half, lanes, type, true);
    }

    /** Stops where a pivoted band may first need an exchange, and returns that position, or else {@code to}. */
    int factorInOrder(Band band, int from, int to);

    void factorExchanging(Band band, int from, int to);

    void forwardInOrder(Band band, Sides sides, int from, int to);

    void forwardExchanging(Band band, Sides sides, int from, int to);

    /** Returns true only if all pivots were finite and nonzero, and all solutions finite. */
    boolean backwardInOrder(Band band, Sides sides, int from, int to);

    boolean backwardExchanging(Band band, Sides sides, int from, int to);

    /** Factors a loaded band and solves. Returns false if some system may have failed. */
    default boolean solve(Band band, Sides sides) {
        band.firstExchange = band.end();
        factor(band, 0, band.order);
        forward(band, sides, 0, band.order);
        return backward(band, sides, 0, band.order);
    }

    /** Factors some rows, after those above them. The rows that they eliminate into must be loaded. */
    default void factor(Band band, int fromRow, int toRow) {
        int from = fromRow * band.width;
        int to = toRow * band.width;
        if (band.firstExchange >= to) {
            from = factorInOrder(band, from, to);
            band.firstExchange = from < to ? from : band.end();
        }
        if (from < to) {
            factorExchanging(band, from, to);
        }
    }

    /** Applies L^-1 and the exchanges for some rows, after those above them. */
    default void forward(Band band, Sides sides, int fromRow, int toRow) {
        int from = fromRow * sides.width();
        int to = toRow * sides.width();
        int split = Math.clamp(band.firstExchange << sides.shiftTo(band), from, to);
        if (from < split) {
            forwardInOrder(band, sides, from, split);
        }
        if (split < to) {
            forwardExchanging(band, sides, split, to);
        }
    }

    /** Applies U^-1 for some rows, after those below them, and returns false if some system may have failed. */
    default boolean backward(Band band, Sides sides, int fromRow, int toRow) {
        int from = fromRow * sides.width();
        int to = toRow * sides.width();
        int split = Math.clamp(band.firstExchange << sides.shiftTo(band), from, to);
        boolean lower = split == to || backwardExchanging(band, sides, split, to);
        boolean upper = from == split || backwardInOrder(band, sides, from, split);
        return lower && upper;
    }
}
