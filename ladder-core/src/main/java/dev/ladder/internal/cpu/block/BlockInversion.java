package dev.ladder.internal.cpu.block;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.cpu.block.check.CheckKernel;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockRows;
import dev.ladder.internal.cpu.block.dense.DenseKernel;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/**
 * The blocks of an inverse Z that lie where the matrix has blocks, from the factors of {@link ThomasElimination}, last
 * row first (Meurant, SIAM J. Matrix Anal. Appl. 13, 1992). For a smoother, this is the backward pass of its covariances.
 */
final class BlockInversion {
    private final BlockPlan plan;
    private final BlockSystem<?> target;
    private final BlockRows factors;
    private final DenseKernel dense;
    private final CheckKernel checks;
    private final Memory work;
    private int used;

    /** Two windows of Z. Slot k of each holds the block whose row or column is k, whichever is less. */
    private final BlockCursor lower;

    private final BlockCursor diagonal;
    private final BlockCursor upper;

    /** Single blocks. */
    private final BlockCursor identity;

    private final BlockCursor product;
    private final BlockCursor negated;

    /** Its block 0 is the current one of {@link #diagonal}. */
    private final BlockCursor current;

    BlockInversion(BlockPlan plan, BlockSystem<?> target) {
        BlockPacking packing = plan.packing();
        this.plan = plan;
        this.target = target;
        this.factors = new BlockRows(plan, BlockRows.Kept.ALL);
        this.dense = DenseKernel.of(packing);
        this.checks = CheckKernel.of(packing);
        int slots = plan.passingSlots();
        int besideSlots = target.lower().isEmpty() ? 1 : slots;
        this.work = Scratch.newMemory(packing.type(), (slots + 2L * besideSlots + 3) * packing.blockLength());
        this.lower = take(besideSlots);
        this.diagonal = take(slots);
        this.upper = take(besideSlots);
        this.identity = take(1);
        this.product = take(1);
        this.negated = take(1);
        this.current = take(0);
        int lanes = packing.lanes();
        for (int i = 0; i < packing.size(); i++) {
            int pack = identity.at + i * identity.ld + (packing.systemPerLane() ? i * lanes : i - i % lanes);
            for (int member = 0; member < packing.members(); member++) {
                work.setReal((long) pack * packing.type().parts() + (packing.systemPerLane() ? member : i % lanes), 1);
            }
        }
    }

    private BlockCursor take(int slots) {
        BlockCursor cursor = BlockCursor.squares(plan.packing(), slots > 1 ? 2 * plan.window() - 1 : 0);
        cursor.select(work, used);
        used += slots * cursor.blockStep;
        return cursor.moveTo(0);
    }

    /** Writes the blocks of all members of a group. Those of a member that is not in order mean nothing. */
    void invert(BlockGroup group) {
        factors.select(group.storage, group.index);
        BlockOperand lowerTarget = target(target.lower(), group);
        BlockOperand diagonalTarget = target(target.diagonal(), group);
        BlockOperand upperTarget = target(target.upper(), group);
        boolean beside = !target.lower().isEmpty();
        int window = plan.window();
        int last = plan.blocks() - 1;
        for (int from = last / window * window; from >= 0; from -= window) {
            int end = Math.min(from + window, last + 1);
            for (int k = end - 1; k >= from; k--) {
                if (beside && k < last) {
                    // Z(k, k + 1) = -F(k) Z(k + 1, k + 1)
                    setToMinusProduct(upper.moveTo(k), factors.upper.moveTo(k), diagonal.moveTo(k + 1));
                }
                invertRow(k);
            }
            diagonalTarget.storeBlocks(from, end, diagonal);
            if (beside) {
                lowerTarget.storeBlocks(from, Math.min(end, last), lower);
                upperTarget.storeBlocks(from, Math.min(end, last), upper);
            }
        }
    }

    private BlockOperand target(Operand<?> operand, BlockGroup group) {
        BlockOperand cursor = new BlockOperand(plan.packing(), operand);
        cursor.moveTo(group.first);
        return cursor;
    }

    /** Z(k + 1, k) = -Z(k + 1, k + 1) A(k) E(k)^-1, then Z(k, k) = E(k)^-1 - F(k) Z(k + 1, k). */
    private void invertRow(int k) {
        current.select(work, diagonal.moveTo(k).at);
        checks.multiply(current, identity, 1, 1);
        dense.solveLower(factors.diagonal.moveTo(k), diagonal);
        dense.solveUpper(factors.diagonal, diagonal);
        if (k < plan.blocks() - 1) {
            setToMinusProduct(product, factors.lower.moveTo(k + 1), diagonal);
            setToMinusProduct(lower.moveTo(k), negated, product);
            dense.subtractProduct(diagonal, factors.upper.moveTo(k), lower);
        }
        checks.multiply(negated, current, -1, 1);
    }

    private void setToMinusProduct(BlockCursor c, BlockCursor a, BlockCursor b) {
        dense.clear(c);
        dense.subtractProduct(c, a, b);
    }
}
