package dev.ladder.internal.cpu.block;

/**
 * LU with row exchanges. Block column k has entries in block rows k and k + 1 only, so pivots are
 * sought there. If one comes from the row below, U gains a block (k, k + 2), kept in {@code fill}.
 */
final class PivotedElimination extends Elimination {
    private final Panel fill;

    PivotedElimination(Packing packing, int blocks, Storage storage) {
        super(packing, blocks, storage, true);
        this.fill = Panel.squares(packing, storage.scalars(), -1);
    }

    @Override
    void select(int group) {
        super.select(group);
        fill.origin = 2 * upper.origin - diagonal.origin;
    }

    @Override
    void factorRow(int k) {
        pivots.weights.moveTo(k % 2);
        diagonal.moveTo(k);
        dense.weigh(pivots, k > 0 ? lower.moveTo(k) : diagonal, diagonal, k < blocks - 1 ? upper.moveTo(k) : diagonal);
        if (k > 0) {
            pivots.weights.moveTo((k - 1) % 2).over(pivots.weights, k % 2);
            eliminateColumn(k - 1);
        }
        if (k == blocks - 1) {
            pivots.weights.moveTo(k % 2);
            dense.factor(diagonal.moveTo(k), pivots.moveTo(k).clear());
        }
    }

    private void eliminateColumn(int k) {
        dense.factor(diagonal.moveTo(k).over(lower, k + 1), pivots.moveTo(k).clear());
        lower.moveTo(k + 1);
        applyMultipliers(upper.moveTo(k).over(diagonal, k + 1), upper.spare());
        if (hasFill(k)) {
            dense.clear(fill.moveTo(k));
            applyMultipliers(fill.over(upper, k + 1), upper.spare());
        }
    }

    /** Applies the current block column's exchanges and multipliers to two block rows. */
    private void applyMultipliers(Panel x, Panel below) {
        if (pivots.reach() != Pivots.NOWHERE) {
            dense.exchange(x, pivots);
        }
        dense.solveLower(diagonal, x);
        if (x.below >= 0) {
            below.at = x.below;
            below.columns = x.columns;
            dense.subtractProduct(below, lower, x);
        }
    }

    private boolean hasFill(int k) {
        return k < blocks - 2 && pivots.moveTo(k).reach() == Pivots.BLOCK_BELOW;
    }

    @Override
    void forward(int k, Panel x) {
        diagonal.moveTo(k);
        pivots.moveTo(k);
        x.moveTo(k);
        if (k < blocks - 1) {
            lower.moveTo(k + 1);
            x.over(x, k + 1);
        }
        applyMultipliers(x, x.spare());
    }

    @Override
    void backward(int k, Panel x) {
        x.moveTo(k);
        if (hasFill(k)) {
            dense.subtractProduct(x, fill.moveTo(k), x.spare().moveTo(k + 2));
        }
        if (k < blocks - 1) {
            dense.subtractProduct(x, upper.moveTo(k), x.spare().moveTo(k + 1));
        }
        dense.solveUpper(diagonal.moveTo(k), x);
    }
}
