package dev.ladder.internal.cpu.block.dense;

import dev.ladder.internal.memory.Memory;

/** Where the factors of one member of a group lie, so that they can be copied from one packing to another. */
public record StoredMember(BlockPlan plan, BlockStorage storage, int group, int member) {
    /** Copies so many diagonals of blocks. */
    public void copyBlocks(StoredMember source, int diagonals) {
        BlockCursor from = BlockCursor.squares(source.plan.packing(), -1);
        BlockCursor to = BlockCursor.squares(plan.packing(), -1);
        for (int diagonal = 0; diagonal < diagonals; diagonal++) {
            copy(source, from, to, diagonal);
        }
    }

    /** Copies factors with exchanges, and the scales of their rows. */
    public void copyPivoted(StoredMember source) {
        copyBlocks(source, 4);
        copy(
                source,
                BlockCursor.blockRows(source.plan.packing(), plan.blocks(), 1),
                BlockCursor.blockRows(plan.packing(), plan.blocks(), 1),
                4);
        BlockPivots from = source.pivots();
        BlockPivots to = pivots();
        for (int k = 0; k < plan.blocks(); k++) {
            to.moveTo(k);
            int columns = from.moveTo(k).reach() == BlockPivots.NOWHERE
                    ? 0
                    : plan.packing().size();
            for (int column = 0; column < columns; column++) {
                if (from.row(column, source.member) != column) {
                    to.choose(column, member, from.row(column, source.member));
                }
            }
        }
    }

    private BlockPivots pivots() {
        BlockPivots pivots = new BlockPivots(plan.packing());
        pivots.select(storage.exchanges(), group * storage.exchangesLength());
        return pivots;
    }

    private void copy(StoredMember source, BlockCursor from, BlockCursor to, int diagonal) {
        from.select(source.storage.scalars(), source.storage.start(source.group, diagonal));
        to.select(storage.scalars(), storage.start(group, diagonal));
        int parts = plan.packing().type().parts();
        int[] reads = source.realsOfColumn();
        int[] writes = realsOfColumn();
        for (int k = 0; k < plan.blocks(); k++) {
            for (int j = 0; j < to.columns; j++) {
                int read = parts * (from.position(k) + j * from.ld);
                int written = parts * (to.position(k) + j * to.ld);
                copyColumn(from.memory, read, reads, to.memory, written, writes);
            }
        }
    }

    private static void copyColumn(Memory from, int read, int[] reads, Memory to, int written, int[] writes) {
        for (int i = 0; i < reads.length; i++) {
            to.setReal(written + writes[i], from.real(read + reads[i]));
        }
    }

    /** Returns where each real or imaginary part lies in a column of a block. */
    private int[] realsOfColumn() {
        BlockPacking packing = plan.packing();
        int parts = packing.type().parts();
        int lanes = packing.lanes();
        int[] reals = new int[parts * packing.size()];
        for (int real = 0; real < reals.length; real++) {
            int scalar = real / parts * packing.members() + member;
            reals[real] = parts * (scalar & -lanes) + real % parts * lanes + scalar % lanes;
        }
        return reals;
    }
}
