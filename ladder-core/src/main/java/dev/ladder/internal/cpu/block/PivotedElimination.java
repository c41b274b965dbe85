package dev.ladder.internal.cpu.block;

/**
 * LU with row exchanges. Block column k has entries in block rows k and k + 1 only, so pivots are
 * sought there. If one comes from the row below, U gains a block (k, k + 2), kept in {@code fill}.
 *
 * <p>A row takes a pivot only if its entry is the larger. So until a multiplier suggests that one is, pivots are not
 * sought and rows not weighed. Then the group starts again; the result is the same either way.
 */
final class PivotedElimination extends Elimination {
    private final BlockCursor fill;

    /** Stays set for later groups, since the members of a batch tend to be alike. */
    private boolean seeking;

    PivotedElimination(Plan plan, Storage storage, Kept kept) {
        super(plan, storage, true, kept);
        this.fill = BlockCursor.squares(plan.packing(), storage.scalars(), -1);
    }

    @Override
    void select(Storage storage, int group) {
        super.select(storage, group);
        fill.select(storage.scalars(), start(group, 3));
    }

    @Override
    boolean factorRow(int k) {
        if (seeking) {
            pivots.weights.moveTo(k % 2);
            diagonal.moveTo(k);
            BlockCursor left = k > 0 ? lower.moveTo(k) : diagonal;
            dense.weigh(pivots, left, diagonal, k < blocks - 1 ? upper.moveTo(k) : diagonal);
        }
        if (k > 0) {
            pivots.weights.moveTo((k - 1) % 2).over(pivots.weights, k % 2);
            if (!factor(k - 1, diagonal.moveTo(k - 1).over(lower, k))) {
                return false;
            }
            updateAfter(k - 1);
        }
        pivots.weights.moveTo(k % 2);
        return k < blocks - 1 || factor(k, diagonal.moveTo(k));
    }

    /** Factors block column k, and returns whether the result stands. */
    private boolean factor(int k, BlockCursor column) {
        pivots.moveTo(k).clear();
        if (seeking) {
            dense.factorWithExchanges(column, pivots);
            return true;
        }
        seeking = !dense.factor(column, pivots);
        return !seeking;
    }

    private void updateAfter(int k) {
        lower.moveTo(k + 1);
        applyMultipliers(upper.moveTo(k).over(diagonal, k + 1), upper.spare());
        if (hasFill(k)) {
            dense.clear(fill.moveTo(k));
            applyMultipliers(fill.over(upper, k + 1), upper.spare());
        }
    }

    /** Applies the current block column's exchanges and multipliers to two block rows. */
    private void applyMultipliers(BlockCursor x, BlockCursor below) {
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
    void forward(int k, BlockCursor x) {
        if (k > 0) {
            diagonal.moveTo(k - 1);
            lower.moveTo(k);
            pivots.moveTo(k - 1);
            applyMultipliers(x.moveTo(k - 1).over(x, k), x.spare());
        }
        if (k == blocks - 1) {
            diagonal.moveTo(k);
            pivots.moveTo(k);
            applyMultipliers(x.moveTo(k), x.spare());
        }
    }

    @Override
    void backward(int k, BlockCursor x) {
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
