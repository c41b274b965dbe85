package dev.ladder.powsybl;

import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An analysed pattern and its factors, which serve the matrix that they were made for and any other that fits in. Its
 * rows are the equations: it holds the transpose of PowSyBl's matrix, with which Open Load Flow solves.
 */
final class Frame {
    final SparseLu<Float64> lu;
    final Placement own;

    /** Row i has the entries from {@code starts[i]} up to the next start, in these {@code columns}. */
    final int[] starts;

    final int[] columns;
    /** The row of each column's pivot. */
    final int[] pivotRows;
    /** The first matrix's {@link Equations#sizes}. */
    final double[] sizes;

    private final Equations first;
    private final double[] values;
    private long entries;

    /** Analyses and factors a matrix, with stored zeros where its {@link Equations#successors} will need room. */
    Frame(Equations equations, double[] slotValues, SparseOptions options) {
        first = equations;
        int order = equations.order();
        int[] successors = equations.successors(slotValues);
        starts = new int[order + 1];
        for (int row = 0; row < order; row++) {
            starts[row + 1] = Math.addExact(starts[row], equations.length(successors[row]));
        }
        columns = new int[starts[order]];
        int[] entryOfSlot = new int[equations.slots().length];
        for (int row = 0; row < order; row++) {
            layOut(row, successors[row], entryOfSlot);
        }
        int[] identity = new int[order];
        Arrays.setAll(identity, k -> k);
        own = new Placement(identity, identity, entryOfSlot, new int[0]);
        sizes = equations.sizes(slotValues);
        values = new double[columns.length];
        load(own, slotValues);
        lu = SparseLu.factor(SparseMatrix.of(SparsePattern.ofCsr(order, order, starts, columns), values), options);
        entries = lu.factorEntries();
        pivotRows = new int[order];
        int[] rowOrder = lu.rowOrder();
        int[] columnOrder = lu.columnOrder();
        for (int k = 0; k < order; k++) {
            pivotRows[columnOrder[k]] = rowOrder[k];
        }
    }

    private void layOut(int row, int successor, int[] entryOfSlot) {
        int from = first.starts()[successor];
        System.arraycopy(first.variables(), from, columns, starts[row], first.length(successor));
        for (int p = first.starts()[row]; p < first.starts()[row + 1]; p++) {
            int place = successor == row ? p : first.find(successor, first.variables()[p]);
            entryOfSlot[first.slots()[p]] = starts[row] + place - from;
        }
    }

    int order() {
        return pivotRows.length;
    }

    /** Returns the number of entries in the last factors. */
    long entries() {
        return entries;
    }

    /** Returns null if no place is found. */
    @Nullable
    Placement place(Equations equations, double[] slotValues) {
        return equations.isSameAs(first) ? own : Fitting.of(this, equations, slotValues);
    }

    void refactor(Placement placement, double[] slotValues) {
        load(placement, slotValues);
        lu.refactor(values);
        entries = lu.factorEntries();
    }

    private void load(Placement placement, double[] slotValues) {
        Arrays.fill(values, 0);
        int[] entryOfSlot = placement.entries();
        for (int slot = 0; slot < entryOfSlot.length; slot++) {
            values[entryOfSlot[slot]] = slotValues[slot];
        }
        for (int entry : placement.ones()) {
            values[entry] = 1;
        }
    }
}
