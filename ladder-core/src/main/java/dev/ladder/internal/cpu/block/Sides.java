package dev.ladder.internal.cpu.block;

import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/** Holds some columns of a group's right-hand sides in work space while they are solved. */
final class Sides {
    final BlockCursor panel;

    private final Members members;
    private final Source source;
    private final DenseKernel dense;
    private final int blocks;
    private int firstColumn;

    /** Right-hand sides whose block rows start {@code blockStep} apart. */
    record Source(Members.Source members, int columns, long blockStep) {
        static Source ordinary(Operand<?> x, int blockSize) {
            return new Source(
                    new Members.Source(x),
                    x.layout().columns(),
                    blockSize * x.layout().increment());
        }

        static Source sideBySide(Operand<?> x, int blocks) {
            int columns = x.layout().columns() / blocks;
            return new Source(
                    new Members.Source(x), columns, columns * x.layout().leadingDimension());
        }

        /** Returns how many loads cover the columns. */
        int chunks() {
            return Math.ceilDiv(columns, Plan.COLUMNS_AT_ONCE);
        }
    }

    Sides(Plan plan, Source source, Scratch scratch) {
        Packing packing = plan.packing();
        this.blocks = plan.blocks();
        Memory memory = scratch.scalars(1, packing.type(), length(plan, source.columns()));
        this.panel = BlockCursor.blockRows(packing, memory, blocks, Math.min(source.columns(), Plan.COLUMNS_AT_ONCE));
        this.members = new Members(packing, source.members());
        this.source = source;
        this.dense = packing.kernel();
    }

    static long length(Plan plan, int columns) {
        return BlockCursor.blockRowsLength(plan.packing(), plan.blocks(), Math.min(columns, Plan.COLUMNS_AT_ONCE));
    }

    void load(int firstMember, int chunk) {
        firstColumn = chunk * Plan.COLUMNS_AT_ONCE;
        panel.columns = Math.min(Plan.COLUMNS_AT_ONCE, source.columns() - firstColumn);
        members.moveTo(firstMember);
        members.copyColumns(Members.Direction.IN, firstColumn, source.blockStep(), blocks, panel);
    }

    /** Solves with factors that are all in the elimination's storage. */
    void solve(Elimination elimination) {
        for (int k = 0; k < blocks; k++) {
            elimination.forward(k, panel);
        }
        substituteBack(elimination);
    }

    void substituteBack(Elimination elimination) {
        for (int k = blocks - 1; k >= 0; k--) {
            elimination.backward(k, panel);
        }
    }

    /**
     * Writes the solutions back, and returns a bit for each member whose solution is not finite. Back substitution
     * skips no zeros, so it carries such an entry into the first block row.
     */
    long store() {
        members.copyColumns(Members.Direction.OUT, firstColumn, source.blockStep(), blocks, panel);
        return dense.notFinite(panel.moveTo(0));
    }
}
