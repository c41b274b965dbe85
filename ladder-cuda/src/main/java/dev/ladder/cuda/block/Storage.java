package dev.ladder.cuda.block;

/** Factors in our own format at a device address: the diagonals, scales and exchanges of rows, two notes on each member. */
record Storage(Plan plan, long address) {
    private static final int ALIGNMENT = 256;

    static long bytes(Plan plan) {
        return aligned(new Storage(plan, 0).checks() + (long) plan.count() * Integer.BYTES);
    }

    static long aligned(long bytes) {
        return Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT;
    }

    private long memberLength() {
        return (long) plan.size() * plan.size() * plan.blocks();
    }

    private long diagonal(int index) {
        return address
                + index
                        * aligned(Math.multiplyExact(
                                memberLength(),
                                (long) plan.count() * plan.type().bytes()));
    }

    /** Returns the fields of a diagonal's {@code View}. */
    long[] view(int index) {
        return new long[] {diagonal(index), 0, 1, plan.size(), memberLength(), 0, 0};
    }

    long rowScales() {
        return diagonal(plan.diagonals());
    }

    long exchanges() {
        return rowScales() + pivotedRows() * plan.type().bytes();
    }

    long declined() {
        return exchanges() + pivotedRows() * Integer.BYTES;
    }

    long checks() {
        return declined() + (long) plan.count() * Integer.BYTES;
    }

    private long pivotedRows() {
        return plan.pivoted() ? plan.count() * plan.order() : 0;
    }
}
