package dev.ladder.internal.cpu.block;

/**
 * Gaussian elimination of a group of packed systems, one block row at a time. Slot k of each cursor holds a block of
 * block row k, so {@code lower} starts at slot 1.
 */
abstract sealed class Elimination permits ThomasElimination, PivotedElimination {
    final BlockCursor lower;
    final BlockCursor diagonal;
    final BlockCursor upper;
    final Pivots pivots;
    final DenseKernel dense;
    final int blocks;

    private final int diagonalLength;
    private final int groupLength;
    private final int exchangesLength;

    /** Which factors stay in storage. The others pass through a few slots, which stay in cache. */
    enum Kept {
        ALL,
        FOR_BACK_SUBSTITUTION,
        NONE
    }

    Elimination(Plan plan, Storage storage, boolean pivoted, Kept kept) {
        Packing packing = plan.packing();
        int window = plan.window();
        this.lower = BlockCursor.squares(packing, storage.scalars(), kept == Kept.ALL ? -1 : window - 1);
        this.diagonal = BlockCursor.squares(packing, storage.scalars(), kept == Kept.ALL || pivoted ? -1 : window - 1);
        this.upper = BlockCursor.squares(packing, storage.scalars(), kept == Kept.NONE ? 2 * window - 1 : -1);
        this.pivots = new Pivots(packing, pivoted);
        this.dense = packing.kernel();
        this.blocks = plan.blocks();
        this.diagonalLength = (int) Storage.diagonalLength(packing, storage.slots());
        this.groupLength = (int) Storage.groupLength(packing, pivoted, storage.slots());
        this.exchangesLength = pivoted ? (int) Pivots.length(packing, blocks) : 0;
    }

    static Elimination of(Plan plan, Storage storage, boolean pivoted, Kept kept) {
        return pivoted ? new PivotedElimination(plan, storage, kept) : new ThomasElimination(plan, storage, kept);
    }

    /** Turns to a group of a storage with as many slots, with no failures so far. */
    void select(Storage storage, int group) {
        lower.select(storage.scalars(), start(group, 0));
        diagonal.select(storage.scalars(), start(group, 1));
        upper.select(storage.scalars(), start(group, 2));
        pivots.select(storage.exchanges(), group * exchangesLength);
    }

    final int start(int group, int diagonalOfBlocks) {
        return group * groupLength + diagonalOfBlocks * diagonalLength;
    }

    /**
     * Factors as far as block row k allows, after the rows before it. Returns false if the group has to be factored
     * again from its first row, which happens once at most.
     */
    abstract boolean factorRow(int k);

    /** Takes the steps of forward substitution that factoring block row k has made possible. */
    abstract void forward(int k, BlockCursor x);

    /** Takes step k of back substitution. */
    abstract void backward(int k, BlockCursor x);
}
