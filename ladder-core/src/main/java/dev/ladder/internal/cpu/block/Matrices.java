package dev.ladder.internal.cpu.block;

import static dev.ladder.internal.cpu.block.Members.Direction.IN;
import static dev.ladder.internal.cpu.block.Members.Direction.OUT;

import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.cpu.runtime.Operands;
import org.jspecify.annotations.Nullable;

/** Passes a group of the caller's matrices through an elimination, a window of block rows at a time. */
final class Matrices {
    private final Members lower;
    private final Members diagonal;
    private final Members upper;
    private final Elimination elimination;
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

    Matrices(Plan plan, Source source, Elimination elimination) {
        this.lower = new Members(plan.packing(), source.lower());
        this.diagonal = new Members(plan.packing(), source.diagonal());
        this.upper = new Members(plan.packing(), source.upper());
        this.elimination = elimination;
        this.blocks = plan.blocks();
        this.window = plan.window();
    }

    /** Turns to the members from {@code first} on, and to a group of a storage. */
    void moveTo(int first, Storage storage, int group) {
        lower.moveTo(first);
        diagonal.moveTo(first);
        upper.moveTo(first);
        elimination.select(storage, group);
    }

    /**
     * Leaves the factors in the elimination's storage, and substitutes forward in x while they are in cache. Returns
     * false if all that has to be done again.
     */
    boolean factor(@Nullable BlockCursor x) {
        for (int from = 0; from < blocks; from += window) {
            load(from);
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

    void factorInPlace() {
        for (int from = 0; from < blocks; from += window) {
            load(from);
            for (int k = from; k < end(from); k++) {
                elimination.factorRow(k);
            }
            copyDiagonal(OUT, from);
            copyUpper(OUT, from);
        }
    }

    private void load(int from) {
        loadLower(from);
        copyDiagonal(IN, from);
        copyUpper(IN, from);
    }

    /** Solves for x, where the caller's matrices hold factors. */
    void solveFactored(BlockCursor x) {
        for (int from = 0; from < blocks; from += window) {
            loadLower(from);
            copyDiagonal(IN, from);
            for (int k = from; k < end(from); k++) {
                elimination.forward(k, x);
            }
        }
        for (int from = (blocks - 1) / window * window; from >= 0; from -= window) {
            copyUpper(IN, from);
            for (int k = end(from) - 1; k >= from; k--) {
                elimination.backward(k, x);
            }
        }
    }

    private int end(int from) {
        return Math.min(from + window, blocks);
    }

    private void loadLower(int from) {
        int slot = Math.max(from, 1);
        lower.copyBlocks(IN, slot - 1, end(from) - 1, elimination.lower, slot);
    }

    private void copyDiagonal(Members.Direction direction, int from) {
        diagonal.copyBlocks(direction, from, end(from), elimination.diagonal, from);
    }

    private void copyUpper(Members.Direction direction, int from) {
        upper.copyBlocks(direction, from, Math.min(end(from), blocks - 1), elimination.upper, from);
    }
}
