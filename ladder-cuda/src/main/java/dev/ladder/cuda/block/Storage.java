package dev.ladder.cuda.block;

/** Factors in our own format at a device address: the diagonals, the row exchanges, then a flag for each member. */
record Storage(Plan plan, long address) {
    private static final int ALIGNMENT = 256;

    static long bytes(Plan plan) {
        return aligned(new Storage(plan, 0).reduced() + (long) plan.count() * Integer.BYTES);
    }

    private static long aligned(long bytes) {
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

    long exchanges() {
        return diagonal(plan.diagonals());
    }

    long reduced() {
        return exchanges() + (plan.pivoted() ? (long) plan.count() * plan.size() * plan.blocks() * Integer.BYTES : 0);
    }
}
