package dev.ladder.internal.symbolic.matching;

import static dev.ladder.internal.symbolic.matching.Magnitudes.FRACTION_BITS;
import static dev.ladder.internal.symbolic.matching.Magnitudes.UNUSABLE;
import static dev.ladder.internal.symbolic.matching.MaximumMatching.UNMATCHED;

import dev.ladder.internal.symbolic.IndexedHeap;
import dev.ladder.internal.symbolic.Interrupts;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;

/**
 * The row permutation that maximizes the product of the diagonal's magnitudes, with the scaling under which that
 * diagonal is about 1 and no entry is much larger (Olschowka and Neumaier, Linear Algebra Appl. 240, 1996; Duff and
 * Koster, SIAM J. Matrix Anal. Appl. 22, 2001).
 *
 * <p>This is an assignment problem with costs c(i, j) = -log2 |a(i, j)|, solved by shortest augmenting paths. The duals
 * keep every reduced cost c(i, j) - u(i) - v(j) nonnegative, and zero on matched entries; 2^u and 2^v are the scaling.
 *
 * <p>Costs are whole numbers of small steps, so near ties become exact ones, which end searches early.
 */
public final class WeightedMatching {
    /** Dense lines can make every search scan the whole matrix. Past this many scans the rest is matched by pattern. */
    private static final int SCAN_BUDGET = 300;

    /**
     * Duals can drift without bound along a chain; beyond this exponent they would overflow single precision. They may go
     * further only as far as the entries themselves are spread.
     */
    private static final int LARGEST_EXPONENT = 60;

    private static final long FAR = Long.MAX_VALUE;

    private final Pattern pattern;
    private final Equilibration start;
    private final Magnitudes magnitudes;
    private final int[] pointers;
    private final int[] indices;
    private final short[] logarithms;
    private final long[] rowDuals;
    private final long[] columnDuals;
    private final int[] rowOfColumn;
    private final int[] columnOfRow;

    private final Interrupts interrupts = new Interrupts();
    private final IndexedHeap frontier;
    private final long[] distances;
    private final int[] reachedFrom;
    private final int[] reachedRows;
    private int reachedCount;
    private int nearestFreeRow;
    private long shortest;
    private long scanned;

    private WeightedMatching(Equilibration start) {
        this.start = start;
        magnitudes = start.magnitudes;
        pattern = magnitudes.pattern;
        int order = pattern.order();
        pointers = pattern.pointers();
        indices = pattern.indices();
        logarithms = magnitudes.logarithms;
        rowDuals = new long[order];
        columnDuals = new long[order];
        rowOfColumn = MaximumMatching.unmatched(order);
        columnOfRow = MaximumMatching.unmatched(order);
        frontier = new IndexedHeap(order);
        distances = new long[order];
        reachedFrom = new int[order];
        reachedRows = new int[order];
        Arrays.fill(distances, FAR);
    }

    /**
     * Matches a matrix. Zero and non-finite entries are used only
     * where the others leave a column unmatched.
     *
     * @throws StructurallySingularException if the pattern has no perfect matching
     */
    public static WeightedMatching of(Equilibration start) {
        Pattern pattern = start.magnitudes.pattern;
        WeightedMatching matching = new WeightedMatching(start);
        matching.startDuals();
        for (int column = 0; column < pattern.order(); column++) {
            matching.matchTightEntry(column);
        }
        long budget = (long) SCAN_BUDGET * pattern.entries();
        for (int column = 0; column < pattern.order() && matching.scanned <= budget; column++) {
            if (matching.rowOfColumn[column] == UNMATCHED) {
                matching.augmentFrom(column);
            }
        }
        MaximumMatching.complete(pattern, matching.rowOfColumn);
        return matching;
    }

    /** Returns the row matched to each column. */
    public int[] rowOfColumn() {
        return rowOfColumn;
    }

    /** Returns the columns' duals, rounded to weights, or those of plain equilibration if they span too wide a range. */
    public short[] weights() {
        int order = pattern.order();
        // Adding a constant to u and taking it from v changes nothing, so give both the same mean.
        long bias = Magnitudes.BIAS << FRACTION_BITS;
        long difference = 0;
        int largest = 0;
        for (int k = 0; k < order; k++) {
            difference += columnDuals[k] - rowDuals[k] - bias;
            largest = Math.max(largest, magnitudes.largestInRow[k]);
        }
        long shift = difference / Math.max(1, 2L * order);
        long limit = Math.clamp((largest - magnitudes.least) >> FRACTION_BITS, LARGEST_EXPONENT, -Double.MIN_EXPONENT);
        int half = 1 << (FRACTION_BITS - 1);
        short[] weights = new short[order];
        for (int k = 0; k < order; k++) {
            long weight = (columnDuals[k] - shift + half) >> FRACTION_BITS;
            if (Math.abs((rowDuals[k] + bias + shift + half) >> FRACTION_BITS) > limit || Math.abs(weight) > limit) {
                return start.weights();
            }
            weights[k] = (short) weight;
        }
        return weights;
    }

    /** u(i) = min over j of c(i, j), then v(j) = min over i of c(i, j) - u(i). Tight diagonal entries are matched. */
    private void startDuals() {
        int[] largestInRow = magnitudes.largestInRow;
        for (int k = 0; k < largestInRow.length; k++) {
            rowDuals[k] = -(largestInRow[k] == 0 ? Magnitudes.BIAS << FRACTION_BITS : largestInRow[k]);
            if (start.largestShares[k] > 0) {
                columnDuals[k] = Equilibration.WHOLE - (long) start.largestShares[k];
                // The diagonal goes first, because it keeps the pattern's symmetry.
                if (start.diagonalShares[k + 1] == start.largestShares[k]) {
                    match(k, k);
                }
            }
        }
    }

    /** Greedily matches an entry of reduced cost zero. */
    private void matchTightEntry(int column) {
        for (int p = pointers[column]; rowOfColumn[column] == UNMATCHED && p < pointers[column + 1]; p++) {
            if (columnOfRow[indices[p]] == UNMATCHED && reducedCost(p, column) == 0) {
                match(indices[p], column);
            }
        }
    }

    private long reducedCost(int entry, int column) {
        return -logarithms[entry] - rowDuals[indices[entry]] - columnDuals[column];
    }

    private void match(int row, int column) {
        rowOfColumn[column] = row;
        columnOfRow[row] = column;
    }

    /** Dijkstra's search over alternating paths, until no row is nearer than the nearest free one. */
    private void augmentFrom(int root) {
        nearestFreeRow = UNMATCHED;
        shortest = FAR;
        relax(root, 0);
        while (!frontier.isEmpty() && frontier.leastKey() < shortest) {
            int row = frontier.poll();
            relax(columnOfRow[row], distances[row]);
        }
        if (nearestFreeRow != UNMATCHED) {
            updateDuals(root);
            flipPath();
        }
        frontier.clear();
        for (; reachedCount > 0; reachedCount--) {
            distances[reachedRows[reachedCount - 1]] = FAR;
        }
    }

    private void relax(int column, long distanceToColumn) {
        scanned += pattern.count(column);
        interrupts.after(pattern.count(column));
        for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
            int row = indices[p];
            long distance = distanceToColumn + reducedCost(p, column);
            if (distance >= shortest || distance >= distances[row] || logarithms[p] == UNUSABLE) {
                continue;
            }
            if (distances[row] == FAR) {
                reachedRows[reachedCount++] = row;
            }
            distances[row] = distance;
            reachedFrom[row] = column;
            if (columnOfRow[row] == UNMATCHED) {
                nearestFreeRow = row;
                shortest = distance;
            } else {
                frontier.offer(row, distance);
            }
        }
    }

    /** Makes the whole path tight, and keeps all other reduced costs nonnegative. */
    private void updateDuals(int root) {
        columnDuals[root] += shortest;
        for (int k = 0; k < reachedCount; k++) {
            int row = reachedRows[k];
            long slack = shortest - distances[row];
            if (slack > 0) {
                rowDuals[row] -= slack;
                columnDuals[columnOfRow[row]] += slack;
            }
        }
    }

    private void flipPath() {
        int row = nearestFreeRow;
        while (row != UNMATCHED) {
            int column = reachedFrom[row];
            int released = rowOfColumn[column];
            match(row, column);
            row = released;
        }
    }
}
