package dev.ladder.internal.pivoting.sparse;

import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.cpu.sparse.ComplexVector;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.pivoting.sparse.search.SparsePlan;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Changes a matrix by a few roundings, so that no pivot is exactly zero. A semidefinite matrix becomes definite, since
 * only its diagonal grows.
 */
final class Nudge {
    /** The first nudge, in epsilons, that changes every number. */
    static final int LEAST = 2;

    /** A matrix that this many epsilons do not mend is not merely singular. */
    static final int MOST = 512;

    private Nudge() {}

    /** Enlarges entries by up to so many epsilons. A planned pivot that is zero gets that share of its row. */
    static void apply(MatrixValues values, SparsePlan plan, int epsilons) {
        EntryMap entries = plan.entries();
        int[] rows = entries.pattern().indices();
        ComplexVector numbers = values.numbers();
        double share = epsilons * values.type().epsilon();
        SplittableRandom random = new SplittableRandom(epsilons);
        double[] rowSizes = new double[plan.order()];
        for (int slot = 0; slot < numbers.length(); slot++) {
            rowSizes[rows[slot]] = Math.max(rowSizes[rows[slot]], numbers.abs(slot));
            double change = entries.isHermitian() ? share : share * random.nextDouble(-1, 1);
            if (!entries.isHermitian() || entries.mirrors()[slot] == slot) {
                numbers.set(slot, numbers.re(slot) * (1 + change), numbers.im(slot) * (1 + change));
            }
        }
        double largest = Arrays.stream(rowSizes).filter(size -> size > 0).max().orElse(1);
        for (int k = 0; k < rowSizes.length; k++) {
            int row = plan.rowOrder()[k];
            int slot = entries.pattern().find(row, plan.columnOrder()[k]);
            if (slot >= 0 && numbers.abs(slot) == 0) {
                numbers.set(slot, share * (rowSizes[row] > 0 ? rowSizes[row] : largest), 0);
            }
        }
    }
}
