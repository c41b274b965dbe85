package dev.ladder.internal.cpu.product;

import dev.ladder.data.ElementType;

/** Gives the whole vectors of an inner loop to the vector kernel, if the walks allow, and the rest to the scalar one. */
record Walker(ElementType<?> type, int lanes, boolean plain) {
    void copy(Walk from, Walk y, int inners, int outers) {
        int whole = y.inner() == 1 && from.suitsVectors() ? wholeVectors(inners) : 0;
        if (whole > 0) {
            kernel(lanes).copy(from, y, whole, outers);
        }
        if (whole < inners) {
            kernel(1).copy(from.skip(whole), y.skip(whole), inners - whole, outers);
        }
    }

    void addProducts(Walk a, boolean conjugate, Walk x, Walk y, int inners, int outers) {
        int whole = y.inner() == 1 && a.suitsVectors() && x.suitsVectors() ? wholeVectors(inners) : 0;
        if (whole > 0) {
            kernel(lanes).addProducts(a, conjugate, x, y, whole, outers);
        }
        if (whole < inners) {
            kernel(1).addProducts(a.skip(whole), conjugate, x.skip(whole), y.skip(whole), inners - whole, outers);
        }
    }

    private int wholeVectors(int inners) {
        return lanes == 1 ? 0 : inners & -lanes;
    }

    private WalkKernel kernel(int width) {
        return WalkKernel.VARIANTS.withLanes(width, type, plain);
    }
}
