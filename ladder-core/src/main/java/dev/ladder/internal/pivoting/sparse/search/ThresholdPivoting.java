package dev.ladder.internal.pivoting.sparse.search;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.sparse.FactorStructure;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Interrupts;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;

/**
 * Chooses pivots by left-looking elimination. A column keeps the row that the plan prefers while that entry is at least
 * the tolerance times the largest candidate, and takes the largest otherwise. Only the choice is kept: the factors are
 * then computed as in any refactorization, which rounds alike.
 */
final class ThresholdPivoting {
    private static final double FILL_LEEWAY = 1.25;
    private static final double WORK_LEEWAY = 2;

    /** About the operations that a column takes besides its products. */
    private static final int COLUMN_WORK = 100;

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
    private final PivotKernel kernel;
    private final int[] preferredRows;
    private final int[] preferringColumns;
    private final Interrupts interrupts = new Interrupts();
    private int column;
    private int block;
    private long products;

    ThresholdPivoting(ElementType<?> type, SparsePlan plan, Memory values, double[] rowScales, double tolerance) {
        this.type = type;
        this.plan = plan;
        this.values = values;
        this.rowScales = rowScales;
        this.tolerance = tolerance;
        fill = new FillPattern(type, plan.entries().pattern(), plan.columnOrder(), plan.factorPairs());
        work = Scratch.newMemory(type, plan.order());
        lower = Scratch.newMemory(type, fill.lowerRows.length);
        kernel = PivotKernel.VARIANTS.scalar(type, true);
        preferredRows = plan.rowOrder().clone();
        preferringColumns = Permutations.inverse(preferredRows);
    }

    boolean isDone() {
        return column == plan.order();
    }

    /** Returns the multiplications so far. */
    long products() {
        return products;
    }

    /** Returns whether the factors have outgrown the plan's prediction by far, as only other pivots can make them. */
    boolean isOverrun() {
        return fill.entries() > FILL_LEEWAY * plan.fill() || 2.0 * products > WORK_LEEWAY * plan.flops();
    }

    /** Chooses the next column's pivot. Throws {@link Breakdown} if it has no nonzero candidate. */
    void step() {
        int[] blockStarts = plan.blockStarts();
        block += column == blockStarts[block + 1] ? 1 : 0;
        int preferred = preferredRows[column];
        int chosen = eliminate(blockStarts[block], preferred);
        // The column that loses its row inherits the one passed over.
        int loser = preferringColumns[chosen];
        preferredRows[loser] = preferred;
        preferringColumns[preferred] = loser;
        column++;
    }

    /** Ends a search that is done. The factors may have other row scales than the search had. */
    FactorStructure finish(double[] scales, double instabilityLimit) {
        return fill.finish(plan.entries(), plan.blockStarts(), scales, instabilityLimit);
    }

    private int eliminate(int blockStart, int preferredRow) {
        fill.search(column, blockStart);
        Arrays.sort(fill.upperRows, fill.upperStarts[column], fill.upperStarts[column + 1]);
        if (lower.byteSize() < (long) fill.lowerRows.length * type.bytes()) {
            Memory larger = Scratch.newMemory(type, fill.lowerRows.length);
            larger.segment().copyFrom(lower.segment());
            lower = larger;
        }
        long updates = kernel.update(this, column, blockStart);
        products += updates;
        interrupts.after(updates + COLUMN_WORK);
        int candidate = kernel.findPivot(this, column, preferredRow);
        if (candidate < 0) {
            throw Breakdown.singular(plan.columnOrder()[column]);
        }
        fill.choosePivot(column, candidate, blockStart);
        kernel.divide(this, column);
        return fill.rowOrder[column];
    }
}
