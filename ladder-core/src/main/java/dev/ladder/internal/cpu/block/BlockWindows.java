package dev.ladder.internal.cpu.block;

import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.cpu.block.check.BlockCertificate;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockRows;
import org.jspecify.annotations.Nullable;

/** Passes a group of the caller's matrices through work space, a window of block rows at a time. */
final class BlockWindows {
    private final BlockOperand lower;
    private final BlockOperand diagonal;
    private final BlockOperand upper;
    private final int blocks;
    private final int window;

    BlockWindows(BlockPlan plan, BlockSystem<?> source) {
        this.lower = new BlockOperand(plan.packing(), source.lower());
        this.diagonal = new BlockOperand(plan.packing(), source.diagonal());
        this.upper = new BlockOperand(plan.packing(), source.upper());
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
     * Leaves the factors in the elimination's storage, and solves for the columns of x, if any, while they are in cache.
     * Gives up and returns false once no member can earn the certificate.
     */
    boolean factorAndSolve(ThomasElimination elimination, @Nullable BlockCertificate certificate, BlockCursor x) {
        for (int from = 0; from < blocks; from += window) {
            load(from, elimination);
            if (certificate != null && !certificate.admits(elimination, from, end(from), x)) {
                return false;
            }
            for (int k = from; k < end(from); k++) {
                elimination.factorRow(k);
                if (x.columns > 0) {
                    elimination.forward(k, x);
                }
            }
            if (certificate != null && !certificate.confirms(elimination, from, end(from), x)) {
                return false;
            }
        }
        if (x.columns > 0) {
            elimination.substituteBack(x);
        }
        return true;
    }

    /** Leaves the factors in the elimination's storage. */
    void factor(PivotedElimination elimination) {
        for (int from = 0; from < blocks; from += window) {
            load(from, elimination);
            for (int k = from; k < end(from); k++) {
                elimination.factorRow(k);
            }
        }
    }

    void factorInPlace(ThomasElimination elimination) {
        for (int from = 0; from < blocks; from += window) {
            load(from, elimination);
            for (int k = from; k < end(from); k++) {
                elimination.factorRow(k);
            }
            diagonal.storeBlocks(from, end(from), elimination.diagonal);
            upper.storeBlocks(from, Math.min(end(from), blocks - 1), elimination.upper);
        }
    }

    /** Loads the window that starts with block row {@code from}. */
    void load(int from, BlockRows rows) {
        loadLower(from, rows);
        loadDiagonal(from, rows);
        loadUpper(from, rows);
    }

    /** Solves for x, where the caller's matrices hold factors. */
    void solveFactored(BlockElimination elimination, BlockCursor x) {
        for (int from = 0; from < blocks; from += window) {
            loadLower(from, elimination);
            loadDiagonal(from, elimination);
            for (int k = from; k < end(from); k++) {
                elimination.forward(k, x);
            }
        }
        for (int from = (blocks - 1) / window * window; from >= 0; from -= window) {
            loadUpper(from, elimination);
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
        lower.loadBlocks(slot - 1, end(from) - 1, rows.lower, slot);
    }

    private void loadDiagonal(int from, BlockRows rows) {
        diagonal.loadBlocks(from, end(from), rows.diagonal, from);
    }

    private void loadUpper(int from, BlockRows rows) {
        upper.loadBlocks(from, Math.min(end(from), blocks - 1), rows.upper, from);
    }
}
