package dev.ladder.internal.cpu.block;

import dev.ladder.data.Operand;

/** A cursor over the caller's right-hand sides: some columns of a group's members. */
final class BlockSides<T> {
    /** The members whose line in each column has yet to be written. */
    final long[] pending = new long[Plan.COLUMNS_AT_ONCE];

    final Source<T> source;
    int firstMember;
    int firstColumn;
    int columns;

    private final Members members;
    private final int blocks;

    /** Right-hand sides whose block rows start {@code blockStep} apart. */
    record Source<T>(Operand<T> x, Members.Source members, int columns, long blockStep) {
        static <T> Source<T> ordinary(Operand<T> x, int blockSize) {
            return new Source<>(
                    x,
                    new Members.Source(x),
                    x.layout().columns(),
                    blockSize * x.layout().increment());
        }

        static <T> Source<T> sideBySide(Operand<T> x, int blocks) {
            int columns = x.layout().columns() / blocks;
            return new Source<>(
                    x, new Members.Source(x), columns, columns * x.layout().leadingDimension());
        }

        /** Returns how many loads cover the columns. */
        int chunks() {
            return Math.ceilDiv(columns, Plan.COLUMNS_AT_ONCE);
        }

        int columnsAtOnce() {
            return Math.min(columns, Plan.COLUMNS_AT_ONCE);
        }
    }

    BlockSides(Plan plan, Source<T> source) {
        this.members = new Members(plan.packing(), source.members());
        this.source = source;
        this.blocks = plan.blocks();
    }

    /** Turns to a chunk of the columns of a group, in which the lines of the wanted members are pending. */
    void moveTo(int first, int chunk, long wanted) {
        firstMember = first;
        firstColumn = chunk * Plan.COLUMNS_AT_ONCE;
        columns = Math.min(Plan.COLUMNS_AT_ONCE, source.columns() - firstColumn);
        members.moveTo(first);
        for (int j = 0; j < columns; j++) {
            pending[j] = wanted;
        }
    }

    void load(BlockCursor x) {
        x.columns = columns;
        for (int j = 0; j < columns; j++) {
            members.loadColumn(firstColumn + j, source.blockStep(), blocks, x, j);
        }
    }

    /** Writes the pending lines of column j that belong to the chosen members. */
    void store(BlockCursor x, int j, long chosen) {
        if ((pending[j] & chosen) != 0) {
            members.storeColumn(firstColumn + j, source.blockStep(), blocks, x, j, pending[j] & chosen);
            pending[j] &= ~chosen;
        }
    }

    /** Returns the members that have a pending line. */
    long unfinished() {
        long any = 0;
        for (int j = 0; j < columns; j++) {
            any |= pending[j];
        }
        return any;
    }
}
