package dev.ladder.cuda.schedule;

import static dev.ladder.internal.symbolic.EliminationTree.ROOT;

import dev.ladder.cuda.runtime.Limits;
import dev.ladder.internal.symbolic.EliminationTree;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.fill.FactorPattern;
import dev.ladder.internal.symbolic.fill.Supernodes;
import java.util.Arrays;
import java.util.Optional;

/**
 * The dense matrices of a multifrontal elimination, one for each supernode of G + Gᵀ within the diagonal blocks. A
 * front's lines are its pivots, then the later ones that those touch. What elimination leaves in the latter is added to
 * the parent's front. Pivots are taken in another order than the factors', which gives the same factors. Immutable.
 */
public final class Fronts {
    /** The side of a tile, as in {@code sparse_fronts.cu}. */
    static final int TILE = Limits.WARP;

    /** Sizes are multiples of this, so that rows start on the sectors in which a card reads memory. */
    private static final int ALIGNMENT = 4;

    /** The symmetric pattern may take so many times the products of the factors' own. */
    private static final int MOST_PRODUCTS_RATIO = 8;

    /** A small front takes about as long as a full tile, so it pays to join fronts despite many zeros. */
    private static final Supernodes.Relaxation RELAXATION = new Supernodes.Relaxation(16, 0.1, 0.8);

    public final EliminationSchedule elimination;
    final Supernodes supernodes;
    /** The rank of each pivot in the order of the supernodes. */
    final int[] ranks;
    /** The front that eliminates each rank. */
    final int[] owners;

    private final long[] offsets;

    private Fronts(EliminationSchedule elimination, Supernodes supernodes) {
        this.elimination = elimination;
        this.supernodes = supernodes;
        this.ranks = Permutations.inverse(supernodes.order());
        this.owners = new int[ranks.length];
        this.offsets = new long[count() + 1];
        for (int front = 0; front < count(); front++) {
            Arrays.fill(owners, firstRank(front), firstRank(front + 1), front);
            offsets[front + 1] = offsets[front] + (long) size(front) * size(front);
        }
    }

    /**
     * Returns the fronts, unless the fill is too light or too unsymmetric for them to pay, or they would hold more than so many
     * scalars. The factors' pattern must be exactly the fill of the sources.
     */
    public static Optional<Fronts> of(EliminationSchedule elimination, long mostScalars) {
        if (elimination.isBestListed()) {
            return Optional.empty();
        }
        Pattern graph = entriesInBlocks(elimination).graph();
        EliminationTree tree = EliminationTree.of(graph, Permutations.identity(graph.order()));
        double products = tree.flops() / (elimination.pattern.cholesky ? 2 : 1);
        if (products > (double) MOST_PRODUCTS_RATIO * elimination.products) {
            return Optional.empty();
        }
        return Optional.of(new Fronts(elimination, Supernodes.of(graph, tree, RELAXATION)))
                .filter(fronts -> fronts.length() <= Math.min(mostScalars, Integer.MAX_VALUE));
    }

    private static Pattern entriesInBlocks(EliminationSchedule elimination) {
        FactorPattern pattern = elimination.pattern;
        int[] starts = new int[pattern.order + 1];
        int[] columns = new int[elimination.matrixEntries];
        for (int i = 0, size = 0; i < pattern.order; i++) {
            for (int p = pattern.pointers[i], end = pattern.pointers[i + 1]; p < end; p++) {
                if (elimination.sources[p] != EliminationSchedule.FILL
                        && pattern.columns[p] <= pattern.lastColumns[i]) {
                    columns[size++] = pattern.columns[p];
                }
            }
            starts[i + 1] = size;
        }
        return new Pattern(pattern.order, starts, columns);
    }

    /** Returns the scalars in all fronts. */
    public long length() {
        return offsets[count()];
    }

    int count() {
        return supernodes.count();
    }

    int firstRank(int front) {
        return supernodes.starts()[front];
    }

    int pivots(int front) {
        return firstRank(front + 1) - firstRank(front);
    }

    /** Returns the ranks of the lines after the pivots, ascending. */
    int[] border(int front) {
        return supernodes.rows()[front];
    }

    int parent(int front) {
        return border(front).length == 0 ? ROOT : owners[border(front)[0]];
    }

    int size(int front) {
        return Math.ceilDiv(pivots(front) + border(front).length, ALIGNMENT) * ALIGNMENT;
    }

    /** Returns the number of tiles along a side. */
    int tiles(int front) {
        return Math.ceilDiv(size(front), TILE);
    }

    /** Returns the number of diagonal tiles that hold pivots. */
    int steps(int front) {
        return Math.ceilDiv(pivots(front), TILE);
    }

    int offset(int front) {
        return Math.toIntExact(offsets[front]);
    }

    /** Returns the line of a front that a rank has, which must have one. */
    int line(int front, int rank) {
        return owners[rank] == front
                ? rank - firstRank(front)
                : pivots(front) + Arrays.binarySearch(border(front), rank);
    }

    /** Returns, for each position of the factors, its origin as {@code Origins} of {@code sparse_fronts.cu} has it. */
    public int[] origins() {
        int[] origins = new int[elimination.pattern.entries()];
        int[] lines = new int[ranks.length];
        int[] rowOffsets = new int[count()];
        int[] latestRanks = new int[count()];
        Arrays.fill(latestRanks, -1);
        for (int front = 0; front < count(); front++) {
            for (int line = 0; line < pivots(front); line++) {
                lines[firstRank(front) + line] = line;
            }
            for (int k = 0; k < border(front).length; k++) {
                lines[border(front)[k]] = pivots(front) + k;
            }
            for (int rank = firstRank(front); rank < firstRank(front + 1); rank++) {
                locateRow(rank, lines, rowOffsets, latestRanks, origins);
            }
        }
        return origins;
    }

    /**
     * An entry lies in the front of the earlier of its row and column. The factors' pattern is within the fronts'.
     *
     * @param lines the line of each rank in the row's own front
     * @param rowOffsets for each front, where the row of its latest rank starts
     */
    private void locateRow(int rank, int[] lines, int[] rowOffsets, int[] latestRanks, int[] origins) {
        FactorPattern pattern = elimination.pattern;
        int i = supernodes.order()[rank];
        for (int p = pattern.pointers[i], end = pattern.pointers[i + 1]; p < end; p++) {
            if (pattern.columns[p] > pattern.lastColumns[i]) {
                origins[p] = elimination.sources[p] == EliminationSchedule.FILL ? -1 : -2 - elimination.sources[p];
                continue;
            }
            int column = ranks[pattern.columns[p]];
            int front = owners[Math.min(rank, column)];
            if (latestRanks[front] != rank) {
                latestRanks[front] = rank;
                rowOffsets[front] = offset(front) + line(front, rank) * size(front);
            }
            origins[p] = rowOffsets[front] + (column < rank ? column - firstRank(front) : lines[column]);
        }
    }
}
