package dev.ladder.internal.symbolic;

import static dev.ladder.internal.symbolic.MaximumMatching.UNMATCHED;

import java.util.Arrays;

/**
 * The row permutation that maximizes the product of the diagonal's magnitudes, with the scaling under which that
 * diagonal is about 1 and no entry is much larger (Olschowka and Neumaier, Linear Algebra Appl. 240, 1996; Duff and
 * Koster, SIAM J. Matrix Anal. Appl. 22, 2001).
 *
 * <p>This is an assignment problem with costs c(i, j) = -log2 |a(i, j)|, solved by shortest augmenting paths. The duals
 * keep every reduced cost c(i, j) - u(i) - v(j) nonnegative, and zero on matched entries; 2^u and 2^v are the scaling.
 */
public final class WeightedMatching {
    /** Dense lines can make every search scan the whole matrix. Past this many scans the rest is matched by pattern. */
    private static final int SCAN_BUDGET = 300;

    /** Duals can drift without bound along a chain; beyond this exponent they would overflow single precision. */
    private static final int LARGEST_EXPONENT = 60;

    private static final double INVERSE_LOG_2 = 1 / Math.log(2);

    private final Pattern pattern;
    private final double[] magnitudes;
    private final int[] pointers;
    private final int[] indices;
    private final double[] costs;
    private final double[] rowDuals;
    private final double[] columnDuals;
    private final int[] rowOfColumn;
    private final int[] columnOfRow;

    private final IndexedHeap frontier;
    private final double[] distances;
    private final int[] reachedFrom;
    private final int[] reachedRows;
    private int reachedCount;
    private int nearestFreeRow;
    private double shortest;
    private long scanned;

    private WeightedMatching(Pattern pattern, double[] magnitudes) {
        int order = pattern.order();
        this.pattern = pattern;
        this.magnitudes = magnitudes;
        pointers = pattern.pointers();
        indices = pattern.indices();
        costs = new double[pattern.entries()];
        rowDuals = new double[order];
        columnDuals = new double[order];
        rowOfColumn = MaximumMatching.unmatched(order);
        columnOfRow = MaximumMatching.unmatched(order);
        frontier = new IndexedHeap(order);
        distances = new double[order];
        reachedFrom = new int[order];
        reachedRows = new int[order];
        Arrays.fill(distances, Double.POSITIVE_INFINITY);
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
            shift += columnDuals[k] - rowDuals[k];
        }
        shift /= 2.0 * order;
        double[] rows = new double[order];
        double[] columns = new double[order];
        for (int k = 0; k < order; k++) {
            double rowExponent = Math.rint(rowDuals[k] + shift);
            double columnExponent = Math.rint(columnDuals[k] - shift);
            if (Math.abs(rowExponent) > LARGEST_EXPONENT || Math.abs(columnExponent) > LARGEST_EXPONENT) {
                return Scaling.equilibrating(pattern, magnitudes);
            }
            rows[k] = Scaling.powerOfTwo((int) rowExponent);
            columns[k] = Scaling.powerOfTwo((int) columnExponent);
        }
        return new Scaling(rows, columns);
    }

    /** u(i) = min over j of c(i, j), then v(j) = min over i of c(i, j) - u(i). */
    private void startDuals() {
        Arrays.fill(rowDuals, Double.POSITIVE_INFINITY);
        for (int p = 0; p < costs.length; p++) {
            double magnitude = magnitudes[p];
            boolean usable = magnitude > 0 && magnitude < Double.POSITIVE_INFINITY;
            costs[p] = usable ? -Math.log(magnitude) * INVERSE_LOG_2 : Double.POSITIVE_INFINITY;
            if (costs[p] < rowDuals[indices[p]]) {
                rowDuals[indices[p]] = costs[p];
            }
        }
        for (int row = 0; row < rowDuals.length; row++) {
            rowDuals[row] = finiteOrZero(rowDuals[row]);
        }
        for (int column = 0; column < columnDuals.length; column++) {
            double least = Double.POSITIVE_INFINITY;
            for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
                double cost = costs[p] - rowDuals[indices[p]];
                least = cost < least ? cost : least;
            }
            columnDuals[column] = finiteOrZero(least);
        }
    }

    private static double finiteOrZero(double dual) {
        return Double.isFinite(dual) ? dual : 0;
    }

    /** Greedily matches entries of reduced cost zero, the diagonal first, because it keeps the pattern's symmetry. */
    private void matchTightEntries() {
        for (int column = 0; column < rowOfColumn.length; column++) {
            int diagonal = pattern.find(column, column);
            if (diagonal >= 0 && reducedCost(diagonal, column) <= 0) {
                match(column, column);
            }
        }
        for (int column = 0; column < rowOfColumn.length; column++) {
            for (int p = pointers[column]; p < pointers[column + 1] && rowOfColumn[column] == UNMATCHED; p++) {
                if (columnOfRow[indices[p]] == UNMATCHED && reducedCost(p, column) <= 0) {
                    match(indices[p], column);
                }
            }
        }
    }

    private double reducedCost(int entry, int column) {
        return costs[entry] - rowDuals[indices[entry]] - columnDuals[column];
    }

    private void match(int row, int column) {
        rowOfColumn[column] = row;
        columnOfRow[row] = column;
    }

    /** Dijkstra's search over alternating paths, until no row is nearer than the nearest free one. */
    private void augmentFrom(int root) {
        nearestFreeRow = UNMATCHED;
        shortest = Double.POSITIVE_INFINITY;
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
            distances[reachedRows[reachedCount - 1]] = Double.POSITIVE_INFINITY;
        }
    }

    private void relax(int column, double distanceToColumn) {
        scanned += pattern.count(column);
        for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
            int row = indices[p];
            // Rounding may leave a reduced cost just below zero, which would reopen settled rows.
            double distance = distanceToColumn + Math.abs(reducedCost(p, column));
            if (distance >= shortest || distance >= distances[row]) {
                continue;
            }
            if (distances[row] == Double.POSITIVE_INFINITY) {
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
            double slack = shortest - distances[row];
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
