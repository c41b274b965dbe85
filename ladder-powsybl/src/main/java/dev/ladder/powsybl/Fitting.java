package dev.ladder.powsybl;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Seeks a place in a {@link Frame} for a matrix like its first. When a bus is cut off or a generator reaches a limit, Open
 * Load Flow numbers all equations anew, though few have changed. Values guide the search, but what it returns is exact:
 * each equation has a row of its own, each variable a column, and each slot an entry where the two meet.
 */
final class Fitting {
    /** The most variables that a matrix may lack. */
    private static final int MOST_LOST = 32;

    private static final int NONE = -1;
    private static final long SIZE_BITS = 0x7FFF_FFFF_0000_0000L;

    private final Frame frame;
    private final Equations equations;
    private final double[] values;
    private final int[] columns;
    private final int[] rows;
    private final int[] entries;
    private final boolean[] taken;
    /** Each column's entry in the row that was last tried, or in an earlier one. */
    private final int[] entryOfColumn;

    private Fitting(Frame frame, Equations equations, double[] values) {
        this.frame = frame;
        this.equations = equations;
        this.values = values;
        columns = new int[equations.order()];
        if (columns.length == frame.order()) {
            Arrays.setAll(columns, variable -> variable);
        } else {
            align(equations.sizes(values));
        }
        rows = new int[equations.order()];
        Arrays.fill(rows, NONE);
        entries = new int[equations.slots().length];
        taken = new boolean[frame.order()];
        entryOfColumn = new int[frame.order()];
        Arrays.fill(entryOfColumn, NONE);
    }

    static @Nullable Placement of(Frame frame, Equations equations, double[] values) {
        int lost = frame.order() - equations.order();
        return lost < 0 || lost > MOST_LOST || equations.slots().length > frame.columns.length
                ? null
                : new Fitting(frame, equations, values).placement();
    }

    /** Gives the variables rising columns, with the least total difference in size, by dynamic programming. */
    private void align(double[] sizes) {
        int lost = frame.order() - columns.length;
        // costs[s] is the least for the variables so far if at most s columns are skipped. A bit says that fewer are.
        double[] costs = new double[lost + 1];
        long[] fewer = new long[columns.length];
        for (int variable = 0; variable < columns.length; variable++) {
            for (int skipped = 0; skipped <= lost; skipped++) {
                double theirs = frame.sizes[variable + skipped];
                costs[skipped] += Math.abs(sizes[variable] - theirs) / (sizes[variable] + theirs);
                if (skipped > 0 && costs[skipped - 1] < costs[skipped]) {
                    costs[skipped] = costs[skipped - 1];
                    fewer[variable] |= 1L << skipped;
                }
            }
        }
        for (int variable = columns.length - 1, skipped = lost; variable >= 0; variable--) {
            while ((fewer[variable] >>> skipped & 1) != 0) {
                skipped--;
            }
            columns[variable] = variable + skipped;
        }
    }

    /** Equations with the least choice go first: those of one variable, then those that fill a row, then the rest. */
    private @Nullable Placement placement() {
        for (int equation = 0; equation < rows.length; equation++) {
            if (equations.length(equation) == 1 && !seat(equation, false)) {
                return null;
            }
        }
        for (int equation = 0; equation < rows.length; equation++) {
            if (rows[equation] == NONE && !seatUnchanged(equation)) {
                seat(equation, true);
            }
        }
        for (int equation = 0; equation < rows.length; equation++) {
            if (rows[equation] == NONE && !seat(equation, false)) {
                return null;
            }
        }
        // Only the pivot rows of the variables' columns are taken, so the free rows' pivots are in the free columns.
        int[] ones = new int[frame.order() - rows.length];
        for (int column = 0, count = 0; count < ones.length; column++) {
            int row = frame.pivotRows[column];
            if (!taken[row]) {
                spread(row);
                if (!isIn(row, entryOfColumn[column])) {
                    return null;
                }
                ones[count++] = entryOfColumn[column];
            }
        }
        return new Placement(rows, columns, entries, ones);
    }

    /** The common case: the row of the largest coefficient is free, and lists the same variables in the same order. */
    private boolean seatUnchanged(int equation) {
        int[] slots = equations.slots();
        int from = equations.starts()[equation];
        int to = equations.starts()[equation + 1];
        // Sizes order as their bits do. With the entry in the low bits, the maximum needs no branch.
        long largest = -1;
        for (int p = from; p < to; p++) {
            largest = Math.max(largest, (Double.doubleToRawLongBits(values[slots[p]]) & SIZE_BITS) | p);
        }
        if (largest < 0) {
            return false;
        }
        int row = pivotRow((int) largest);
        int shift = frame.starts[row] - from;
        if (taken[row] || frame.starts[row + 1] != to + shift) {
            return false;
        }
        int differences = 0;
        for (int p = from; p < to; p++) {
            differences |= frame.columns[p + shift] ^ columns[equations.variables()[p]];
            entries[slots[p]] = p + shift;
        }
        if (differences == 0) {
            rows[equation] = row;
            taken[row] = true;
        }
        return differences == 0;
    }

    /** Takes the free row that holds the equation and gives it the largest pivot. Returns whether there is one. */
    private boolean seat(int equation, boolean filling) {
        int length = equations.length(equation);
        int from = equations.starts()[equation];
        // Candidates are tried by falling size, and equal ones in their order.
        double ceiling = Double.POSITIVE_INFINITY;
        int tried = NONE;
        while (true) {
            double largest = -1;
            int best = NONE;
            for (int p = from; p < from + length; p++) {
                double size = Math.abs(values[equations.slots()[p]]);
                if (size > largest && (size < ceiling || (size == ceiling && p > tried))) {
                    int row = pivotRow(p);
                    if (!taken[row] && (!filling || frame.starts[row + 1] - frame.starts[row] == length)) {
                        largest = size;
                        best = p;
                    }
                }
            }
            if (best == NONE) {
                return false;
            }
            if (enter(equation, pivotRow(best))) {
                return true;
            }
            ceiling = largest;
            tried = best;
        }
    }

    private int pivotRow(int entry) {
        return frame.pivotRows[columns[equations.variables()[entry]]];
    }

    private boolean enter(int equation, int row) {
        spread(row);
        for (int p = equations.starts()[equation]; p < equations.starts()[equation + 1]; p++) {
            int entry = entryOfColumn[columns[equations.variables()[p]]];
            if (!isIn(row, entry)) {
                return false;
            }
            entries[equations.slots()[p]] = entry;
        }
        rows[equation] = row;
        taken[row] = true;
        return true;
    }

    private void spread(int row) {
        for (int entry = frame.starts[row]; entry < frame.starts[row + 1]; entry++) {
            entryOfColumn[frame.columns[entry]] = entry;
        }
    }

    private boolean isIn(int row, int entry) {
        return entry >= frame.starts[row] && entry < frame.starts[row + 1];
    }
}
