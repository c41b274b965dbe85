package dev.ladder.internal.cpu.block;

import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Patch;

/** A cursor over an operand: the members of one group, whose blocks it copies into work space and back. */
final class BlockOperand {
    private final Lines lines;
    private final LaneGroup group;
    private final Patch patch = new Patch();
    private final int count;
    private final int size;
    private final long ld;

    BlockOperand(BlockPacking packing, Operand<?> operand) {
        this.lines = new Lines.Members(operand, 0);
        this.group = new LaneGroup(packing.type(), packing.lanes(), packing.members());
        this.count = operand.count();
        this.size = packing.size();
        this.ld = operand.layout().leadingDimension();
    }

    void moveTo(int first) {
        group.moveTo(first, count);
    }

    /** Loads square blocks {@code from} to {@code to - 1}. The first goes to {@code slot} of the cursor. */
    void loadBlocks(int from, int to, BlockCursor cursor, int slot) {
        group.load(lines, blocks(from, to, cursor, slot), cursor.memory);
    }

    void storeBlocks(int from, int to, BlockCursor cursor) {
        group.store(lines, blocks(from, to, cursor, from), cursor.memory, -1);
    }

    /** Loads a column, whose block rows lie {@code blockStep} apart, into column j of x. */
    void loadColumn(int column, long blockStep, int blocks, BlockCursor x, int j) {
        group.load(lines, column(column, blockStep, blocks, x, j), x.memory);
    }

    void storeColumn(int column, long blockStep, int blocks, BlockCursor x, int j, long members) {
        group.store(lines, column(column, blockStep, blocks, x, j), x.memory, members);
    }

    private Patch blocks(int from, int to, BlockCursor cursor, int slot) {
        return patch.from(from * ld * size, ld, (to - from) * size, size).at(cursor.position(slot), cursor.ld);
    }

    private Patch column(int column, long blockStep, int blocks, BlockCursor x, int j) {
        return patch.from(column * ld, blockStep, blocks, size).at(x.position(0) + j * x.ld, x.blockStep);
    }
}
