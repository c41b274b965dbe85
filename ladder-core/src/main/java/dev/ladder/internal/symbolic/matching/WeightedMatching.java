package dev.ladder.internal.symbolic.matching;

import static dev.ladder.internal.symbolic.matching.MaximumMatching.UNMATCHED;

import dev.ladder.internal.symbolic.IndexedHeap;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;
import java.util.IntSummaryStatistics;

/**
 * The row permutation that maximizes the product of the diagonal's magnitudes, with the scaling under which that
 * diagonal is about 1 and no entry is much larger (Olschowka and Neumaier, Linear Algebra Appl. 240, 1996; Duff and
 * Koster, SIAM J. Matrix Anal. Appl. 22, 2001).
 *
 * <p>This is an assignment problem with costs c(i, j) = -log2 |a(i, j)|, solved by shortest augmenting paths. The duals
 * keep every reduced cost c(i, j) - u(i) - v(j) nonnegative, and zero on matched entries; 2^u and 2^v are the scaling.
 *
 * <p>Costs are whole numbers of small steps, read off the bits of the magnitudes. That is much cheaper than a logarithm,
 * and near ties become exact ones, which end searches early.
 */
public final class WeightedMatching {
    /** Dense lines can make every search scan the whole matrix. Past this many scans the rest is matched by pattern. */
    private static final int SCAN_BUDGET = 300;

    /**
     * Duals can drift without bound along a chain; beyond this exponent they would overflow single precision. They may go
     * further only as far as the entries themselves are spread.
     */
    private static final int LARGEST_EXPONENT = 60;

    /** A doubling of the magnitude lowers the cost by 2 to this power. */
    private static final int FRACTION_BITS = 3;

    /** The cost of an entry that is zero or not finite. */
    private static final int UNUSABLE = Integer.MAX_VALUE;

    private static final long FAR = Long.MAX_VALUE;

    private final Pattern pattern;
    private final double[] magnitudes;
    private final int[] pointers;
    private final int[] indices;
    private final int[] costs;
    private final long[] rowDuals;
    private final long[] columnDuals;
    private final int[] rowOfColumn;
    private final int[] columnOfRow;

    private final IndexedHeap frontier;
    private final long[] distances;
    private final int[] reachedFrom;
    private final int[] reachedRows;
    private int reachedCount;
    private int nearestFreeRow;
    private long shortest;
    private long scanned;

    private WeightedMatching(Pattern pattern, double[] magnitudes) {
        int order = pattern.order();
        this.pattern = pattern;
        this.magnitudes = magnitudes;
        pointers = pattern.pointers();
        indices = pattern.indices();
        costs = new int[pattern.entries()];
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
     * Matches a matrix, given the magnitude of each entry of its pattern. Zero and non-finite entries are used only
     * where the others leave a column unmatched.
     *
     * @throws StructurallySingularException if the pattern has no perfect matching
     */
    public static WeightedMatching of(Pattern pattern, double[] magnitudes) {
        WeightedMatching matching = new WeightedMatching(pattern, magnitudes);
        matching.startDuals();
        matching.matchTightEntries();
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

    /** Returns the duals' scaling, rounded to powers of two, or plain equilibration if they span too wide a range. */
    public Scaling scaling() {
        int order = pattern.order();
        // Adding a constant to u and taking it from v changes nothing, so give both the same mean.
        double shift = 0;
        for (int k = 0; k < order; k++) {
            shift += (double) (columnDuals[k] - rowDuals[k]);
        }
        shift /= 2.0 * order;
        double step = 1.0 / (1 << FRACTION_BITS);
        IntSummaryStatistics range =
                Arrays.stream(costs).filter(cost -> cost != UNUSABLE).summaryStatistics();
        double largest =
                Math.clamp(((double) range.getMax() - range.getMin()) * step, LARGEST_EXPONENT, -Double.MIN_EXPONENT);
        double[] rows = new double[order];
        double[] columns = new double[order];
        for (int k = 0; k < order; k++) {
            double rowExponent = Math.rint((rowDuals[k] + shift) * step);
            double columnExponent = Math.rint((columnDuals[k] - shift) * step);
            if (Math.abs(rowExponent) > largest || Math.abs(columnExponent) > largest) {
                return Scaling.equilibrating(pattern, magnitudes);
            }
            rows[k] = Scaling.powerOfTwo((int) rowExponent);
            columns[k] = Scaling.powerOfTwo((int) columnExponent);
        }
        return new Scaling(rows, columns);
    }

    /** u(i) = min over j of c(i, j), then v(j) = min over i of c(i, j) - u(i). Tight diagonal entries are matched. */
    private void startDuals() {
        int[] leastInRow = new int[rowDuals.length];
        Arrays.fill(leastInRow, UNUSABLE);
        for (int p = 0; p < costs.length; p++) {
            costs[p] = cost(magnitudes[p]);
            leastInRow[indices[p]] = Math.min(leastInRow[indices[p]], costs[p]);
        }
        for (int row = 0; row < rowDuals.length; row++) {
            rowDuals[row] = leastInRow[row] == UNUSABLE ? 0 : leastInRow[row];
        }
        for (int column = 0; column < columnDuals.length; column++) {
            long least = UNUSABLE;
            long diagonal = FAR;
            for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
                long cost = costs[p] - rowDuals[indices[p]];
                least = cost < least ? cost : least;
                diagonal = indices[p] == column ? cost : diagonal;
            }
            columnDuals[column] = least > UNUSABLE / 2 ? 0 : least;
            // The diagonal goes first, because it keeps the pattern's symmetry.
            if (diagonal == columnDuals[column]) {
                match(column, column);
            }
        }
    }

    /** The bits of a positive double, read as an integer, are a piecewise linear logarithm. */
    private static int cost(double magnitude) {
        int shift = Double.PRECISION - 1 - FRACTION_BITS;
        int logarithm = (int) (Double.doubleToRawLongBits(magnitude) >> shift) - (Double.MAX_EXPONENT << FRACTION_BITS);
        return magnitude > 0 && magnitude < Double.POSITIVE_INFINITY ? -logarithm : UNUSABLE;
    }

    /** Greedily matches entries of reduced cost zero. */
    private void matchTightEntries() {
        for (int column = 0; column < rowOfColumn.length; column++) {
            for (int p = pointers[column]; rowOfColumn[column] == UNMATCHED && p < pointers[column + 1]; p++) {
                if (columnOfRow[indices[p]] == UNMATCHED && reducedCost(p, column) == 0) {
                    match(indices[p], column);
                }
            }
        }
    }

    private long reducedCost(int entry, int column) {
        return costs[entry] - rowDuals[indices[entry]] - columnDuals[column];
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
        for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
            int row = indices[p];
            long distance = distanceToColumn + reducedCost(p, column);
            if (distance >= shortest || distance >= distances[row] || costs[p] == UNUSABLE) {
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
