package dev.ladder.internal.cpu.block;

import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPlan;

/** A cursor over the caller's right-hand sides: some columns of a group's members. */
final class BlockSides<T> {
    /** The members whose line in each column has yet to be written. */
    final long[] pending = new long[BlockPlan.COLUMNS_AT_ONCE];

    private final Source<T> source;
    int firstMember;
    int firstColumn;
    int columns;

    private final BlockOperand members;
    private final int blocks;

    /** Right-hand sides whose block rows start {@code blockStep} apart. A chunk has {@code columnsAtOnce} or the rest. */
    record Source<T>(Operand<T> x, int columns, int columnsAtOnce, long blockStep) {
        Source {
            columnsAtOnce = Math.min(columnsAtOnce, BlockPlan.COLUMNS_AT_ONCE);
        }

        static <T> Source<T> none(BlockSystem<T> system) {
            return new Source<>(system.diagonal(), 0, 0, 0);
        }

        static <T> Source<T> ordinary(Operand<T> x, int blockSize) {
            int columns = x.layout().columns();
            return new Source<>(x, columns, columns, blockSize * x.layout().increment());
        }

        /** Takes evenly spaced vectors as columns, so that one pass over their matrix serves a thread's share. */
        static <T> Source<T> ofOneMatrix(Operand<T> x, int blockSize, int threads) {
            Layout layout = x.layout();
            if (layout.columns() > 1 || layout.batchAxes() != 1 || x.count() == 1) {
                return ordinary(x, blockSize);
            }
            Layout columns = Layout.matrix(layout.rows(), x.count())
                    .withOffset(layout.offset())
                    .withIncrement(layout.increment())
                    .withLeadingDimension(layout.batchStride(0));
            return new Source<>(
                    x.buffer(0).as(columns),
                    x.count(),
                    Math.ceilDiv(x.count(), threads),
                    blockSize * layout.increment());
        }

        static <T> Source<T> sideBySide(Operand<T> x, int blocks) {
            int columns = x.layout().columns() / blocks;
            return new Source<>(x, columns, columns, columns * x.layout().leadingDimension());
        }

        int chunks() {
            return Math.ceilDiv(columns, columnsAtOnce);
        }
    }

    BlockSides(BlockPlan plan, Source<T> source) {
        this.members = new BlockOperand(plan.packing(), source.x());
        this.source = source;
        this.blocks = plan.blocks();
    }

    /** Turns to a chunk of the columns of a group, in which the lines of the wanted members are pending. */
    void moveTo(int first, int chunk, long wanted) {
        firstMember = first;
        firstColumn = chunk * source.columnsAtOnce();
        columns = Math.min(source.columnsAtOnce(), source.columns() - firstColumn);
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
