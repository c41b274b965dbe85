package dev.ladder.internal.pivoting.sparse.search;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;

/**
 * Chooses pivots by left-looking elimination. A column keeps the row that the plan prefers while that entry is at least
 * the tolerance times the largest candidate, and takes the largest otherwise. Only the choice is kept: the factors are
 * then computed as in any refactorization, which rounds alike.
 */
final class ThresholdPivoting {
    final FillPattern fill;
    final Memory values;
    final double[] rowScales;
    final double tolerance;

    /** The column being eliminated, by row of A; zero between columns. */
    final Memory work;

    /** L's values, parallel to the fill pattern's rows. */
    Memory lower;

    private final ElementType<?> type;
    private final SparsePlan plan;

    ThresholdPivoting(ElementType<?> type, SparsePlan plan, Memory values, double[] rowScales, double tolerance) {
        this.type = type;
        this.plan = plan;
        this.values = values;
        this.rowScales = rowScales;
        this.tolerance = tolerance;
        fill = new FillPattern(type, plan.entries().pattern(), plan.columnOrder(), plan.factorPairs());
        work = Scratch.newMemory(type, plan.order());
        lower = Scratch.newMemory(type, fill.lowerRows.length);
    }

    /** Throws {@link Breakdown} at the first column without a nonzero candidate. */
    FactorStructure choose(double instabilityLimit) {
        PivotKernel kernel = PivotKernel.VARIANTS.scalar(type, true);
        int[] preferredRows = plan.rowOrder().clone();
        int[] preferringColumns = Permutations.inverse(preferredRows);
        int[] blockStarts = plan.blockStarts();
        for (int block = 0; block + 1 < blockStarts.length; block++) {
            for (int column = blockStarts[block]; column < blockStarts[block + 1]; column++) {
                int preferred = preferredRows[column];
                int chosen = eliminate(kernel, column, blockStarts[block], preferred);
                // The column that loses its row inherits the one passed over.
                int loser = preferringColumns[chosen];
                preferredRows[loser] = preferred;
                preferringColumns[preferred] = loser;
            }
        }
        return fill.finish(plan.entries(), blockStarts, rowScales, instabilityLimit);
    }

    private int eliminate(PivotKernel kernel, int column, int blockStart, int preferredRow) {
        fill.search(column, blockStart);
        Arrays.sort(fill.upperRows, fill.upperStarts[column], fill.upperStarts[column + 1]);
        if (lower.byteSize() < (long) fill.lowerRows.length * type.bytes()) {
            Memory larger = Scratch.newMemory(type, fill.lowerRows.length);
            larger.segment().copyFrom(lower.segment());
            lower = larger;
        }
        kernel.update(this, column, blockStart);
        int candidate = kernel.findPivot(this, column, preferredRow);
        if (candidate < 0) {
            throw Breakdown.singular(plan.columnOrder()[column]);
        }
        fill.choosePivot(column, candidate, blockStart);
        kernel.divide(this, column);
        return fill.rowOrder[column];
    }
}
