package dev.ladder.internal.symbolic.fill;

import dev.ladder.internal.symbolic.CholeskyPlan;
import dev.ladder.internal.symbolic.EliminationTree;
import dev.ladder.internal.symbolic.Ordering;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.matching.BlockTriangularForm;
import dev.ladder.internal.symbolic.matching.MaximumMatching;
import dev.ladder.internal.symbolic.matching.Scaling;
import dev.ladder.internal.symbolic.matching.WeightedMatching;
import dev.ladder.internal.symbolic.ordering.MinimumDegree;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * Plans an LU factorization: matches rows to columns, finds the block triangular form, and orders within the blocks.
 *
 * <p>Magnitudes, where given, run parallel to the pattern's indices. Every method throws {@link
 * StructurallySingularException} for a pattern that has no perfect matching.
 */
public final class LuPlanner {
    /** A diagonal entry below this share of its equilibrated column's largest is unlikely to serve as a pivot. */
    private static final double WEAK_DIAGONAL = 0x1p-7;

    private static final double WIDEST_UNITS = 256;

    /** A column ordering is tried where A + Aᵀ has at least this many times the off-diagonal entries of A. */
    private static final double VERY_UNSYMMETRIC = 1.7;

    /** ... and where the factorization takes at least this many operations per entry of A, so that a gain would show. */
    private static final double COLUMN_FLOPS_PER_ENTRY = 200;

    /** Dense kernels, which need a symmetric structure, are about this many times faster than sparse columns. */
    private static final double DENSE_KERNEL_GAIN = 10;

    private final Pattern pattern;
    private final int[] rowOfColumn;
    private final @Nullable Scaling scaling;

    private LuPlanner(Pattern pattern, int[] rowOfColumn, @Nullable Scaling scaling) {
        this.pattern = pattern;
        this.rowOfColumn = rowOfColumn;
        this.scaling = scaling;
    }

    /** Plans with one of the built-in orderings. {@link Ordering#NATURAL} moves no column, and so has one block. */
    public static LuPlan plan(Pattern pattern, double @Nullable [] magnitudes, Ordering ordering) {
        LuPlanner planner = matching(pattern, magnitudes);
        return ordering == Ordering.NATURAL
                ? planner.keeping(Permutations.identity(pattern.order()))
                : planner.orderingBlocks(ordering);
    }

    /** Plans with the caller's own column order, a permutation. Each row goes with the column matched to it. */
    public static LuPlan plan(Pattern pattern, double @Nullable [] magnitudes, int[] columnOrder) {
        return matching(pattern, magnitudes).keeping(columnOrder.clone());
    }

    /** Plans with the caller's own row and column orders, both kept exactly, even if the diagonal then has gaps. */
    public static LuPlan planExactly(Pattern pattern, int[] rowOrder, int[] columnOrder) {
        int[] rowOfColumn = Permutations.select(rowOrder, Permutations.inverse(columnOrder));
        MaximumMatching.complete(pattern, MaximumMatching.unmatched(pattern.order()));
        return new LuPlanner(pattern, rowOfColumn, null).keeping(columnOrder.clone());
    }

    private static LuPlanner matching(Pattern pattern, double @Nullable [] magnitudes) {
        if (magnitudes == null) {
            return new LuPlanner(pattern, MaximumMatching.rowOfColumn(pattern), null);
        }
        int[] diagonal = findDiagonal(pattern);
        if (diagonal != null) {
            Scaling scaling = Scaling.equilibrating(pattern, magnitudes);
            if (hasLikeColumns(scaling) && isStrong(diagonal, magnitudes, scaling)) {
                return new LuPlanner(pattern, Permutations.identity(pattern.order()), scaling);
            }
        }
        WeightedMatching matching = WeightedMatching.of(pattern, magnitudes);
        return new LuPlanner(pattern, matching.rowOfColumn(), matching.scaling());
    }

    /** Returns the index of each diagonal entry, or null if one is missing. */
    private static int @Nullable [] findDiagonal(Pattern pattern) {
        int[] diagonal = new int[pattern.order()];
        for (int column = 0; column < diagonal.length; column++) {
            diagonal[column] = pattern.find(column, column);
            if (diagonal[column] < 0) {
                return null;
            }
        }
        return diagonal;
    }

    /** Among columns of very different units, only a matching's weights are sure to keep a dominant diagonal. */
    private static boolean hasLikeColumns(Scaling scaling) {
        DoubleSummaryStatistics weights = Arrays.stream(scaling.columns()).summaryStatistics();
        return weights.getMax() <= WIDEST_UNITS * weights.getMin();
    }

    private static boolean isStrong(int[] diagonal, double[] magnitudes, Scaling scaling) {
        for (int k = 0; k < diagonal.length; k++) {
            if (scaling.rows()[k] * magnitudes[diagonal[k]] * scaling.columns()[k] < WEAK_DIAGONAL) {
                return false;
            }
        }
        return true;
    }

    private LuPlan keeping(int[] columnOrder) {
        int order = pattern.order();
        Pattern matched = pattern.permute(rowOfColumn, Permutations.identity(order));
        int[] blockStarts = order == 0 ? new int[] {0} : new int[] {0, order};
        return assemble(columnOrder, blockStarts, CholeskyPlanner.keeping(matched.graph(), columnOrder), 0, false);
    }

    /** The blocks share no edge, so one ordering of them all together orders each. */
    private LuPlan orderingBlocks(Ordering ordering) {
        BlockTriangularForm form = BlockTriangularForm.of(pattern, rowOfColumn);
        Pattern blocks = form.diagonalBlocks();
        Pattern graph = blocks.graph();
        CholeskyPlan chosen = ordering == Ordering.COLUMN_MINIMUM_DEGREE
                ? byColumns(blocks, graph)
                : CholeskyPlanner.planGraph(graph, ordering);
        if (ordering == Ordering.AUTOMATIC
                && graph.entries() >= VERY_UNSYMMETRIC * (blocks.entries() - blocks.order())
                && chosen.flops() > COLUMN_FLOPS_PER_ENTRY * blocks.entries()) {
            chosen = cheaperUnsymmetric(blocks, chosen, byColumns(blocks, graph));
        }
        int offBlockEntries = pattern.entries() - blocks.entries();
        boolean symmetricBlocks = graph.entries() == blocks.entries() - blocks.order();
        return assemble(
                form.groupByBlock(chosen.order()), form.blockStarts(), chosen, offBlockEntries, symmetricBlocks);
    }

    private static CholeskyPlan byColumns(Pattern blocks, Pattern graph) {
        return CholeskyPlanner.postordering(graph, MinimumDegree.orderColumns(blocks), Ordering.COLUMN_MINIMUM_DEGREE);
    }

    /** The bound from A + Aᵀ is loose for so unsymmetric a pattern, so compare exact counts. */
    private static CholeskyPlan cheaperUnsymmetric(Pattern blocks, CholeskyPlan holder, CholeskyPlan challenger) {
        double flops = UnsymmetricFill.of(blocks, challenger.order(), 2 * holder.flops() / DENSE_KERNEL_GAIN)
                .flops();
        boolean wins = Double.isFinite(flops)
                && UnsymmetricFill.of(blocks, holder.order(), flops).flops() > flops;
        return wins ? challenger : holder;
    }

    private LuPlan assemble(
            int[] columnOrder,
            int[] blockStarts,
            CholeskyPlan symmetric,
            int offBlockEntries,
            boolean symmetricBlocks) {
        int order = pattern.order();
        return new LuPlan(
                Permutations.select(rowOfColumn, columnOrder),
                columnOrder,
                blockStarts,
                scaling == null ? null : scaling.columnExponents(),
                symmetric.ordering(),
                2 * symmetric.fill() - order + offBlockEntries,
                symmetricBlocks,
                EliminationTree.luFlops(symmetric.flops(), symmetric.fill(), order));
    }
}
