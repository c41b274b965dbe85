package dev.ladder.cuda.schedule;

import dev.ladder.internal.symbolic.fill.FactorPattern;

/**
 * Orders both triangular solves as one computation. The values are three vectors: the solution x, the vector y between
 * the two solves, and the right-hand side b.
 */
public final class SubstitutionSchedule {
    /** The number of vectors. */
    public static final int VECTORS = 3;

    private static final int ADDING = Tasks.adding(1);

    private final FactorPattern pattern;
    private final Tasks tasks;
    private final int y;
    private final int b;

    private SubstitutionSchedule(FactorPattern pattern) {
        this.pattern = pattern;
        this.y = pattern.order;
        this.b = 2 * pattern.order;
        long terms = 2L * pattern.order + pattern.entries() + (pattern.cholesky ? pattern.upperColumns.length : 0);
        this.tasks = new Tasks(2 * pattern.order, terms, VECTORS * pattern.order, false);
    }

    /** Solves G x = b, from the last block to the first. */
    public static WarpSchedule schedule(FactorPattern pattern) {
        SubstitutionSchedule substitution = new SubstitutionSchedule(pattern);
        for (int block = pattern.blockStarts.length - 2; block >= 0; block--) {
            substitution.solve(pattern.blockStarts[block], pattern.blockStarts[block + 1]);
        }
        return WarpSchedule.of(substitution.tasks);
    }

    /** Solves G^T x = b for LU factors, from the first block to the last. */
    public static WarpSchedule transposedSchedule(FactorPattern pattern) {
        SubstitutionSchedule substitution = new SubstitutionSchedule(pattern);
        ColumnView columns = new ColumnView(pattern.pointers, pattern.columns);
        for (int block = 0; block < pattern.blockStarts.length - 1; block++) {
            substitution.solveTransposed(columns, pattern.blockStarts[block], pattern.blockStarts[block + 1]);
        }
        return WarpSchedule.of(substitution.tasks);
    }

    /** L y = b - F x, where F lies right of the block; then U x = y. */
    private void solve(int start, int end) {
        for (int i = start; i < end; i++) {
            begin(y + i, pattern.cholesky ? Tasks.divisor(pattern, i) : Tasks.NONE, b + i);
            for (int p = pattern.pointers[i]; p < pattern.lowerEnds[i]; p++) {
                tasks.append(p, y + pattern.columns[p]);
            }
            appendUpper(i, end, pattern.order);
        }
        for (int i = end - 1; i >= start; i--) {
            begin(i, Tasks.divisor(pattern, i), y + i);
            appendUpper(i, start, end);
        }
    }

    private void appendUpper(int row, int fromColumn, int toColumn) {
        for (int q = pattern.upperStarts[row]; q < pattern.upperStarts[row + 1]; q++) {
            int j = pattern.upperColumns[q];
            if (j >= fromColumn && j < toColumn) {
                tasks.append(pattern.upperPositions[q] | (pattern.cholesky ? Tasks.CONJUGATE : 0), j);
            }
        }
    }

    /** U^T y = b - F^T x, where F lies above the block; then L^T x = y. */
    private void solveTransposed(ColumnView columns, int start, int end) {
        for (int j = start; j < end; j++) {
            begin(y + j, Tasks.divisor(pattern, j), b + j);
            for (int q = columns.starts[j]; q < columns.starts[j + 1] && columns.rows[q] < j; q++) {
                int i = columns.rows[q];
                tasks.append(columns.positions[q], i < start ? i : y + i);
            }
        }
        for (int j = end - 1; j >= start; j--) {
            begin(j, Tasks.NONE, y + j);
            for (int q = columns.starts[j + 1] - 1; q >= columns.starts[j] && columns.rows[q] > j; q--) {
                tasks.append(columns.positions[q], columns.rows[q]);
            }
        }
    }

    private void begin(int target, int divisor, int startingValue) {
        tasks.add(target, divisor, 0);
        tasks.append(ADDING, startingValue);
    }
}
