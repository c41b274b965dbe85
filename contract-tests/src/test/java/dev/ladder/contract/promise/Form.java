package dev.ladder.contract.promise;

import java.util.List;

/** A banded or block shape. A block size of 0 means a band. */
record Form(int halfBandwidth, boolean periodic, int blockSize) {
    static final Form TRIDIAGONAL = new Form(1, false, 0);
    static final Form PERIODIC = new Form(1, true, 0);
    static final Form PENTADIAGONAL = new Form(2, false, 0);

    static Form blocks(int size) {
        return new Form(1, false, size);
    }

    /** Returns the forms that hold a tridiagonal matrix of an order. */
    static List<Form> holdingTridiagonal(int order) {
        int size = order % 4 == 0 ? 4 : order % 3 == 0 ? 3 : order % 2 == 0 ? 2 : 1;
        return List.of(TRIDIAGONAL, PERIODIC, PENTADIAGONAL, blocks(1), blocks(size));
    }

    boolean holds(int order, int i, int j) {
        int size = Math.max(blockSize, 1);
        return Math.abs(i / size - j / size) <= halfBandwidth || (periodic && Math.abs(i - j) == order - 1);
    }
}
