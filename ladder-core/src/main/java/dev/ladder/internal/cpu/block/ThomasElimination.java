package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPlan;

/** Block LU without exchanges (Golub and Van Loan, Matrix Computations, 4.5), with identity blocks on U's diagonal. */
final class ThomasElimination extends BlockElimination {
    ThomasElimination(BlockPlan plan, Kept kept) {
        super(plan, kept);
    }

    /** E(k) = B(k) - A(k - 1) F(k - 1), then F(k) = E(k)^-1 C(k). */
    void factorRow(int k) {
        diagonal.moveTo(k);
        if (k > 0) {
            dense.subtractProduct(diagonal, lower.moveTo(k), upper.moveTo(k - 1));
        }
        dense.factor(diagonal, pivots.moveTo(k));
        if (k < blocks - 1) {
            dense.solveLower(diagonal, upper.moveTo(k));
            dense.solveUpper(diagonal, upper);
        }
    }

    /** X(k) = E(k)^-1 (X(k) - A(k - 1) X(k - 1)) */
    @Override
    void forward(int k, BlockCursor x) {
        x.moveTo(k);
        if (k > 0) {
            dense.subtractProduct(x, lower.moveTo(k), x.spare().moveTo(k - 1));
        }
        dense.solveLower(diagonal.moveTo(k), x);
        dense.solveUpper(diagonal, x);
    }

    /** X(k) = X(k) - F(k) X(k + 1) */
    @Override
    void backward(int k, BlockCursor x) {
        if (k < blocks - 1) {
            dense.subtractProduct(x.moveTo(k), upper.moveTo(k), x.spare().moveTo(k + 1));
        }
    }
}
