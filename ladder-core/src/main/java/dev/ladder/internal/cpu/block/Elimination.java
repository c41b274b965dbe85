package dev.ladder.internal.cpu.block;

import java.util.Arrays;

/**
 * Gaussian elimination of a group of packed systems, one block row at a time. Slot k of each panel holds a block of
 * block row k, so {@code lower} starts at slot 1.
 */
abstract sealed class Elimination permits ThomasElimination, PivotedElimination {
    final Panel lower;
    final Panel diagonal;
    final Panel upper;
    final Pivots pivots;
    final DenseKernel dense;
    final int blocks;

    private final int diagonalLength;
    private final int groupLength;
    private final int exchangesLength;

    /** If the storage has fewer slots than there are blocks, their number is a power of two. */
    Elimination(Packing packing, int blocks, Storage storage, boolean pivoted) {
        int slotMask = storage.slots() < blocks ? storage.slots() - 1 : -1;
        this.lower = Panel.squares(packing, storage.scalars(), slotMask);
        this.diagonal = Panel.squares(packing, storage.scalars(), slotMask);
        this.upper = Panel.squares(packing, storage.scalars(), slotMask);
        this.pivots = new Pivots(packing, pivoted, storage.exchanges());
        this.dense = packing.kernel();
        this.blocks = blocks;
        this.diagonalLength = (int) Storage.diagonalLength(packing, storage.slots());
        this.groupLength = (int) Storage.groupLength(packing, pivoted, storage.slots());
        this.exchangesLength = pivoted ? (int) Pivots.length(packing, blocks) : 0;
    }

    static Elimination of(Packing packing, int blocks, Storage storage, boolean pivoted) {
        return pivoted
                ? new PivotedElimination(packing, blocks, storage)
                : new ThomasElimination(packing, blocks, storage);
    }

    /** Turns to a group of the storage, with no failures so far. */
    void select(int group) {
        lower.origin = group * groupLength;
        diagonal.origin = lower.origin + diagonalLength;
        upper.origin = diagonal.origin + diagonalLength;
        pivots.origin = group * exchangesLength;
        Arrays.fill(pivots.codes, 0);
    }

    /** Factors as far as block row k allows, after the rows before it. */
    abstract void factorRow(int k);

    /** Takes step k of forward substitution on the block rows of x. */
    abstract void forward(int k, Panel x);

    /** Takes step k of back substitution. */
    abstract void backward(int k, Panel x);
}
