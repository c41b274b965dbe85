package dev.ladder.internal.cpu.block;

/** Gaussian elimination of a group of packed systems, one block row at a time. */
abstract sealed class BlockElimination extends BlockRows permits ThomasElimination, PivotedElimination {
    final Pivots pivots;
    final DenseKernel dense;

    BlockElimination(Plan plan, Storage storage, Kept kept) {
        super(plan, storage, kept);
        this.pivots = new Pivots(plan.packing());
        this.dense = plan.packing().kernel();
    }

    @Override
    void select(Storage storage, int group) {
        super.select(storage, group);
        pivots.select(storage.exchanges(), group * storage.exchangesLength());
    }

    /** Factors as far as block row k allows, after the rows before it. Returns false if it is no use going on. */
    abstract boolean factorRow(int k);

    /** Takes the steps of forward substitution that factoring block row k has made possible. */
    abstract void forward(int k, BlockCursor x);

    /** Takes step k of back substitution. */
    abstract void backward(int k, BlockCursor x);

    /** Solves with factors that are all in storage. */
    final void solve(BlockCursor x) {
        for (int k = 0; k < blocks; k++) {
            forward(k, x);
        }
        substituteBack(x);
    }

    final void substituteBack(BlockCursor x) {
        for (int k = blocks - 1; k >= 0; k--) {
            backward(k, x);
        }
    }
}
