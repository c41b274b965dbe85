package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.internal.memory.Memory;

/**
 * The factors that {@link Exchanging} makes, beside the equilibrated matrices, which the residuals need.
 *
 * @param factors has the multipliers below the diagonal, 1 / U(i, i) on it, and twice as many diagonals above it as the
 *     matrices; then come three more planes
 */
public record ExchangedFactors(Band matrices, Band factors) {
    /** The planes of {@link Sides} that a solve takes. */
    public static final int SIDE_PLANES = 3;

    /** Takes loaded matrices, and memory of at least {@link #length} scalars. */
    public ExchangedFactors(Band matrices, Memory memory) {
        this(matrices, new Band(memory, matrices.halfBandwidth, matrices.order, matrices.width));
    }

    /** Returns the number of scalars that the factors take. */
    public static long length(int halfBandwidth, int order, int width) {
        return Band.length(halfBandwidth, order, width) + (halfBandwidth + 3) * Band.planeLength(order, width);
    }

    /** Returns the start of the plane that holds how many rows down each pivot was found. */
    int exchanges() {
        return factors.diagonal(2 * factors.halfBandwidth + 1);
    }

    /** Returns the start of the plane that holds each row's scale. */
    int scales() {
        return exchanges() + factors.plane;
    }

    Sides probe() {
        return new Sides(factors.memory, scales() + factors.plane, factors.order, factors.width);
    }
}
