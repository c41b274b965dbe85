package dev.ladder.internal.cpu.block;

import static dev.ladder.internal.cpu.block.Members.Direction.IN;
import static dev.ladder.internal.cpu.block.Members.Direction.OUT;

import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.cpu.runtime.Operands;
import org.jspecify.annotations.Nullable;

/** Passes a group of the caller's matrices through work space, a window of block rows at a time. */
final class Matrices {
    private final Members lower;
    private final Members diagonal;
    private final Members upper;
    private final int blocks;
    private final int window;

    /** The three operands, examined once for a call. */
    record Source(Members.Source lower, Members.Source diagonal, Members.Source upper, boolean shareable) {
        Source(BlockSystem<?> system) {
            this(
                    new Members.Source(system.lower()),
                    new Members.Source(system.diagonal()),
                    new Members.Source(system.upper()),
                    Operands.isShareable(system.lower())
                            && Operands.isShareable(system.diagonal())
                            && Operands.isShareable(system.upper()));
        }
    }

    Matrices(Plan plan, Source source) {
        this.lower = new Members(plan.packing(), source.lower());
        this.diagonal = new Members(plan.packing(), source.diagonal());
        this.upper = new Members(plan.packing(), source.upper());
        this.blocks = plan.blocks();
        this.window = plan.window();
    }

    /** Turns to the members from {@code first} on. */
    void moveTo(int first) {
        lower.moveTo(first);
        diagonal.moveTo(first);
        upper.moveTo(first);
    }

    /**
     * Leaves the factors in the elimination's storage, and substitutes forward in x while they are in cache. Returns
     * false if the elimination gave up.
     */
    boolean factor(BlockElimination elimination, @Nullable BlockCursor x) {
        for (int from = 0; from < blocks; from += window) {
            load(from, elimination);
            for (int k = from; k < end(from); k++) {
                if (!elimination.factorRow(k)) {
                    return false;
                }
                if (x != null) {
                    elimination.forward(k, x);
                }
            }
        }
        return true;
    }

    void factorInPlace(BlockElimination elimination) {
        for (int from = 0; from < blocks; from += window) {
            load(from, elimination);
            for (int k = from; k < end(from); k++) {
                elimination.factorRow(k);
            }
            copyDiagonal(OUT, from, elimination);
            copyUpper(OUT, from, elimination);
        }
    }

    /** Loads the window that starts with block row {@code from}. */
    void load(int from, BlockRows rows) {
        loadLower(from, rows);
        copyDiagonal(IN, from, rows);
        copyUpper(IN, from, rows);
    }

    /** Solves for x, where the caller's matrices hold factors. */
    void solveFactored(BlockElimination elimination, BlockCursor x) {
        for (int from = 0; from < blocks; from += window) {
            loadLower(from, elimination);
            copyDiagonal(IN, from, elimination);
            for (int k = from; k < end(from); k++) {
                elimination.forward(k, x);
            }
        }
        for (int from = (blocks - 1) / window * window; from >= 0; from -= window) {
            copyUpper(IN, from, elimination);
            for (int k = end(from) - 1; k >= from; k--) {
                elimination.backward(k, x);
            }
        }
    }

    int end(int from) {
        return Math.min(from + window, blocks);
    }

    private void loadLower(int from, BlockRows rows) {
        int slot = Math.max(from, 1);
        lower.copyBlocks(IN, slot - 1, end(from) - 1, rows.lower, slot);
    }

    private void copyDiagonal(Members.Direction direction, int from, BlockRows rows) {
        diagonal.copyBlocks(direction, from, end(from), rows.diagonal, from);
    }

    private void copyUpper(Members.Direction direction, int from, BlockRows rows) {
        upper.copyBlocks(direction, from, Math.min(end(from), blocks - 1), rows.upper, from);
    }
}
