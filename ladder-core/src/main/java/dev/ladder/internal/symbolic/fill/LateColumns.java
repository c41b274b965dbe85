package dev.ladder.internal.symbolic.fill;

import dev.ladder.internal.symbolic.EliminationTree;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import java.util.BitSet;

/** Moves chosen columns, with their pivots, to the ends of their diagonal blocks, where few others depend on them. */
public final class LateColumns {
    /** The moved columns fill. If the factorization would take more than so many times the work, they stay. */
    private static final double MOST_WORK = 2;

    private LateColumns() {}

    /** Returns the plan with these columns of A late, or else unchanged. */
    public static LuPlan in(LuPlan plan, Pattern pattern, boolean cholesky, BitSet late) {
        int order = pattern.order();
        int[] starts = plan.blockStarts();
        int[] moved = new int[order];
        int size = 0;
        for (int block = 0; block + 1 < starts.length; block++) {
            for (int pass = 0; pass < 2; pass++) {
                for (int k = starts[block]; k < starts[block + 1]; k++) {
                    if (late.get(plan.columnOrder()[k]) == (pass == 1)) {
                        moved[size++] = k;
                    }
                }
            }
        }
        int[] rows = Permutations.select(plan.rowOrder(), moved);
        int[] columns = Permutations.select(plan.columnOrder(), moved);
        Pattern blocks = diagonalBlocks(pattern.permute(rows, columns), starts);
        EliminationTree tree = EliminationTree.of(blocks.graph(), Permutations.identity(order));
        double flops = cholesky ? tree.flops() : tree.luFlops();
        if (flops > MOST_WORK * plan.flops()) {
            return plan;
        }
        long fill = cholesky ? tree.entries() : 2 * tree.entries() - order + pattern.entries() - blocks.entries();
        return new LuPlan(
                rows, columns, starts, plan.weights(), plan.ordering(), fill, plan.symmetricBlocks(), false, flops);
    }

    private static Pattern diagonalBlocks(Pattern triangular, int[] blockStarts) {
        int[] starts = new int[triangular.order() + 1];
        int[] rows = new int[triangular.entries()];
        int size = 0;
        for (int j = 0, block = 0; j < triangular.order(); j++) {
            block += j == blockStarts[block + 1] ? 1 : 0;
            for (int p = triangular.pointers()[j]; p < triangular.pointers()[j + 1]; p++) {
                if (triangular.indices()[p] >= blockStarts[block]) {
                    rows[size++] = triangular.indices()[p];
                }
            }
            starts[j + 1] = size;
        }
        return new Pattern(triangular.order(), starts, rows);
    }
}
