package dev.ladder.internal.symbolic.fill;

import dev.ladder.internal.symbolic.CholeskyPlan;
import dev.ladder.internal.symbolic.EliminationTree;
import dev.ladder.internal.symbolic.Ordering;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.matching.BlockTriangularForm;
import dev.ladder.internal.symbolic.matching.Equilibration;
import dev.ladder.internal.symbolic.matching.Magnitudes;
import dev.ladder.internal.symbolic.matching.MaximumMatching;
import dev.ladder.internal.symbolic.matching.MirrorMatching;
import dev.ladder.internal.symbolic.matching.WeightedMatching;
import dev.ladder.internal.symbolic.ordering.MinimumDegree;
import org.jspecify.annotations.Nullable;

/**
 * Plans an LU factorization: matches rows to columns, finds the block triangular form, and orders within the blocks.
 *
 * <p>Every method throws {@code
 * StructurallySingularException} for a pattern that has no perfect matching.
 */
public final class LuPlanner {
    /** A column ordering is tried where A + Aᵀ has at least this many times the off-diagonal entries of A. */
    private static final double VERY_UNSYMMETRIC = 1.7;

    /** ... and where the factorization takes at least this many operations per entry of A, so that a gain would show. */
    private static final double COLUMN_FLOPS_PER_ENTRY = 200;

    /** Dense kernels, which need a symmetric structure, are about this many times faster than sparse columns. */
    private static final double DENSE_KERNEL_GAIN = 10;

    /** Beyond this, exact counts would take seconds, and sparse columns tens of them. */
    private static final double MOST_COUNTED_FLOPS = 2e10;

    private final Pattern pattern;
    private final int[] rowOfColumn;
    private final short @Nullable [] weights;

    private LuPlanner(Pattern pattern, int[] rowOfColumn, short @Nullable [] weights) {
        this.pattern = pattern;
        this.rowOfColumn = rowOfColumn;
        this.weights = weights;
    }

    /** Plans with one of the built-in orderings. {@link Ordering#NATURAL} moves no column. */
    public static LuPlan plan(Pattern pattern, @Nullable Magnitudes magnitudes, Ordering ordering) {
        LuPlanner planner = matching(pattern, magnitudes);
        return ordering == Ordering.NATURAL
                ? planner.keeping(Permutations.identity(pattern.order()))
                : planner.orderingBlocks(ordering);
    }

    /** Plans with the caller's own column order, a permutation. Each row goes with the column matched to it. */
    public static LuPlan plan(Pattern pattern, @Nullable Magnitudes magnitudes, int[] columnOrder) {
        return matching(pattern, magnitudes).keeping(columnOrder.clone());
    }

    /** Plans with the caller's own row and column orders, both kept exactly, even if the diagonal then has gaps. */
    public static LuPlan planExactly(Pattern pattern, int[] rowOrder, int[] columnOrder) {
        int[] rowOfColumn = Permutations.select(rowOrder, Permutations.inverse(columnOrder));
        MaximumMatching.complete(pattern, MaximumMatching.unmatched(pattern.order()));
        return new LuPlanner(pattern, rowOfColumn, null).keeping(columnOrder.clone());
    }

    /** Keeps a plan's matching, and orders the columns so that the fill is bounded whichever rows become pivots. */
    public static LuPlan forAnyPivots(Pattern pattern, LuPlan plan) {
        int[] rowOfColumn = Permutations.select(plan.rowOrder(), Permutations.inverse(plan.columnOrder()));
        return new LuPlanner(pattern, rowOfColumn, plan.weights()).orderingBlocks(Ordering.COLUMN_MINIMUM_DEGREE);
    }

    private static LuPlanner matching(Pattern pattern, @Nullable Magnitudes magnitudes) {
        if (magnitudes == null) {
            int[] rows = hasWholeDiagonal(pattern)
                    ? Permutations.identity(pattern.order())
                    : MirrorMatching.rowOfColumn(pattern);
            return new LuPlanner(pattern, rows, null);
        }
        Equilibration even = new Equilibration(magnitudes);
        if (even.hasStrongDiagonal()) {
            return new LuPlanner(pattern, Permutations.identity(pattern.order()), even.weights());
        }
        WeightedMatching matching = WeightedMatching.of(even);
        return new LuPlanner(pattern, matching.rowOfColumn(), matching.weights());
    }

    private static boolean hasWholeDiagonal(Pattern pattern) {
        int column = 0;
        while (column < pattern.order() && pattern.find(column, column) >= 0) {
            column++;
        }
        return column == pattern.order();
    }

    private LuPlan keeping(int[] columnOrder) {
        BlockTriangularForm form = BlockTriangularForm.inOrder(pattern, rowOfColumn, columnOrder);
        Pattern blocks = form.diagonalBlocks();
        return assemble(
                columnOrder,
                form.blockStarts(),
                CholeskyPlanner.keeping(blocks.graph(), columnOrder, Ordering.NATURAL),
                pattern.entries() - blocks.entries(),
                false);
    }

    /** The blocks share no edge, so one ordering of them all together orders each. */
    private LuPlan orderingBlocks(Ordering ordering) {
        Pattern own = Permutations.isIdentity(rowOfColumn) ? pattern.graphIfSortedAndSymmetric() : null;
        if (own != null && ordering != Ordering.COLUMN_MINIMUM_DEGREE) {
            // The blocks of a symmetric pattern are its components.
            CholeskyPlan chosen = CholeskyPlanner.planGraph(own, ordering);
            return assemble(chosen.order(), chosen.componentStarts(), chosen, 0, true);
        }
        BlockTriangularForm form = BlockTriangularForm.of(pattern, rowOfColumn);
        Pattern blocks = form.diagonalBlocks();
        Pattern graph = blocks.graph();
        CholeskyPlan chosen = ordering == Ordering.COLUMN_MINIMUM_DEGREE
                ? byColumns(blocks, graph)
                : CholeskyPlanner.planGraph(graph, ordering);
        int offBlockEntries = pattern.entries() - blocks.entries();
        if (ordering == Ordering.AUTOMATIC
                && graph.entries() >= VERY_UNSYMMETRIC * (blocks.entries() - blocks.order())
                && chosen.flops() > COLUMN_FLOPS_PER_ENTRY * blocks.entries()) {
            // The bound from A + Aᵀ is loose for so unsymmetric a pattern, so compare exact counts.
            double limit = Math.min(2 * chosen.flops() / DENSE_KERNEL_GAIN, MOST_COUNTED_FLOPS);
            CholeskyPlan challenger = byColumns(blocks, graph);
            UnsymmetricFill ofChallenger = UnsymmetricFill.of(blocks, challenger.order(), limit);
            UnsymmetricFill ofChosen =
                    UnsymmetricFill.of(blocks, chosen.order(), Math.min(limit, ofChallenger.flops()));
            boolean wins = ofChallenger.flops() < ofChosen.flops();
            UnsymmetricFill exact = wins ? ofChallenger : ofChosen;
            if (exact.flops() <= limit) {
                return counted(form, wins ? challenger : chosen, exact, offBlockEntries);
            }
        }
        boolean symmetricBlocks = graph.entries() == blocks.entries() - blocks.order();
        return assemble(
                form.groupByBlock(chosen.order()), form.blockStarts(), chosen, offBlockEntries, symmetricBlocks);
    }

    /** A postorder of A + Aᵀ would keep the fill of diagonal pivots, but lose the bound for others. */
    private static CholeskyPlan byColumns(Pattern blocks, Pattern graph) {
        return CholeskyPlanner.keeping(graph, MinimumDegree.orderColumns(blocks), Ordering.COLUMN_MINIMUM_DEGREE);
    }

    private LuPlan counted(BlockTriangularForm form, CholeskyPlan chosen, UnsymmetricFill exact, int offBlockEntries) {
        int[] columnOrder = form.groupByBlock(chosen.order());
        return new LuPlan(
                Permutations.select(rowOfColumn, columnOrder),
                columnOrder,
                form.blockStarts(),
                weights,
                chosen.ordering(),
                exact.entries() + offBlockEntries,
                false,
                true,
                exact.flops());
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
                weights,
                symmetric.ordering(),
                2 * symmetric.fill() - order + offBlockEntries,
                symmetricBlocks,
                false,
                EliminationTree.luFlops(symmetric.flops(), symmetric.fill(), order));
    }
}
