package dev.ladder.powsybl;

import com.powsybl.math.matrix.DenseMatrix;
import com.powsybl.math.matrix.LUDecomposition;
import com.powsybl.math.matrix.Matrix;
import com.powsybl.math.matrix.MatrixException;
import com.powsybl.math.matrix.MatrixFactory;
import com.powsybl.math.matrix.SparseMatrix;
import com.powsybl.math.matrix.SparseMatrixFactory;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sparse matrix whose entries keep the slot that they were first given, in any order and zeros included. It does not
 * extend AbstractMatrix, which loads native code.
 */
final class SlotMatrix implements Matrix {
    private static final int NONE = -1;

    private final FrameCache cache;
    private final int rowCount;
    /** Each column's slots form a list, in the order in which they were made. */
    private final int[] firstInColumn;

    private int[] nextInColumn;
    private int[] rows;
    private double[] values;
    private int slots;

    SlotMatrix(int rowCount, int columnCount, int estimatedSlots, FrameCache cache) {
        if (rowCount < 0 || columnCount < 0) {
            throw new MatrixException("the size is " + rowCount + " x " + columnCount + ", but must not be negative");
        }
        this.cache = cache;
        this.rowCount = rowCount;
        firstInColumn = new int[columnCount];
        Arrays.fill(firstInColumn, NONE);
        int capacity = Math.max(estimatedSlots, 1);
        nextInColumn = new int[capacity];
        rows = new int[capacity];
        values = new double[capacity];
    }

    int slots() {
        return slots;
    }

    Equations equations() {
        int[] starts = new int[getColumnCount() + 1];
        int[] variables = new int[slots];
        int[] listed = new int[slots];
        for (int column = 0, count = 0; column < getColumnCount(); column++) {
            for (int slot = firstInColumn[column]; slot != NONE; slot = nextInColumn[slot]) {
                variables[count] = rows[slot];
                listed[count++] = slot;
            }
            starts[column + 1] = count;
        }
        return new Equations(starts, variables, listed);
    }

    /** Returns the value of each slot, with room to spare. It is not a copy. */
    double[] values() {
        return values;
    }

    private int slot(int row, int column) {
        if (row < 0 || row >= rowCount || column < 0 || column >= getColumnCount()) {
            throw new MatrixException("(" + row + ", " + column + ") is outside the " + size(this) + " matrix");
        }
        int last = NONE;
        for (int slot = firstInColumn[column]; slot != NONE; slot = nextInColumn[slot]) {
            if (rows[slot] == row) {
                return slot;
            }
            last = slot;
        }
        if (slots == values.length) {
            nextInColumn = Arrays.copyOf(nextInColumn, 2 * slots);
            rows = Arrays.copyOf(rows, 2 * slots);
            values = Arrays.copyOf(values, 2 * slots);
        }
        if (last == NONE) {
            firstInColumn[column] = slots;
        } else {
            nextInColumn[last] = slots;
        }
        nextInColumn[slots] = NONE;
        rows[slots] = row;
        return slots++;
    }

    private int checked(int slot) {
        if (slot < 0 || slot >= slots) {
            throw new MatrixException("element index " + slot + " is not one of the " + slots + " in use");
        }
        return slot;
    }

    private static String size(Matrix matrix) {
        return matrix.getRowCount() + " x " + matrix.getColumnCount();
    }

    @Override
    public int getRowCount() {
        return rowCount;
    }

    @Override
    public int getColumnCount() {
        return firstInColumn.length;
    }

    @Override
    public void set(int row, int column, double value) {
        setQuickAtIndex(slot(row, column), value);
    }

    @Override
    public void add(int row, int column, double value) {
        addQuickAtIndex(slot(row, column), value);
    }

    @Override
    public int addAndGetIndex(int row, int column, double value) {
        int slot = slot(row, column);
        values[slot] += value;
        return slot;
    }

    @Override
    public Element addAndGetElement(int row, int column, double value) {
        int slot = addAndGetIndex(row, column, value);
        return new Element() {
            @Override
            public void set(double newValue) {
                values[slot] = newValue;
            }

            @Override
            public void add(double increase) {
                values[slot] += increase;
            }
        };
    }

    @Override
    public void setAtIndex(int index, double value) {
        values[checked(index)] = value;
    }

    @Override
    public void setQuickAtIndex(int index, double value) {
        values[index] = value;
    }

    @Override
    public void addAtIndex(int index, double value) {
        values[checked(index)] += value;
    }

    @Override
    public void addQuickAtIndex(int index, double value) {
        values[index] += value;
    }

    @Override
    public void reset() {
        Arrays.fill(values, 0, slots, 0);
    }

    @Override
    public LUDecomposition decomposeLU() {
        if (rowCount != getColumnCount()) {
            throw new MatrixException("cannot decompose the " + size(this) + " matrix, which is not square");
        }
        return new SlotDecomposition(this, cache);
    }

    @Override
    public Matrix times(Matrix other) {
        return times(other, 1);
    }

    @Override
    public Matrix times(Matrix other, double scalar) {
        if (other.getRowCount() != getColumnCount()) {
            throw new MatrixException("cannot multiply " + size(this) + " by " + size(other));
        }
        Matrix product = new SlotMatrix(rowCount, other.getColumnCount(), slots, cache);
        other.iterateNonZeroValue((k, j, right) ->
                iterateNonZeroValueOfColumn(k, (i, _, left) -> product.add(i, j, scalar * left * right)));
        return product;
    }

    @Override
    public Matrix add(Matrix other) {
        return add(other, 1, 1);
    }

    @Override
    public Matrix add(Matrix other, double alpha, double beta) {
        if (other.getRowCount() != rowCount || other.getColumnCount() != getColumnCount()) {
            throw new MatrixException("cannot add " + size(other) + " to " + size(this));
        }
        Matrix sum = new SlotMatrix(rowCount, getColumnCount(), slots, cache);
        iterateNonZeroValue((i, j, value) -> sum.add(i, j, alpha * value));
        other.iterateNonZeroValue((i, j, value) -> sum.add(i, j, beta * value));
        return sum;
    }

    @Override
    public Matrix transpose() {
        Matrix transpose = new SlotMatrix(getColumnCount(), rowCount, slots, cache);
        iterateNonZeroValue((i, j, value) -> transpose.set(j, i, value));
        return transpose;
    }

    @Override
    public void iterateNonZeroValue(ElementHandler handler) {
        for (int column = 0; column < getColumnCount(); column++) {
            iterateNonZeroValueOfColumn(column, handler);
        }
    }

    @Override
    public void iterateNonZeroValueOfColumn(int column, ElementHandler handler) {
        for (int slot = firstInColumn[column]; slot != NONE; slot = nextInColumn[slot]) {
            handler.onElement(rows[slot], column, values[slot]);
        }
    }

    @Override
    public DenseMatrix toDense() {
        DenseMatrix dense = new DenseMatrix(rowCount, getColumnCount());
        iterateNonZeroValue(dense::set);
        return dense;
    }

    @Override
    public SparseMatrix toSparse() {
        return copy(new SparseMatrixFactory()).toSparse();
    }

    @Override
    public Matrix to(MatrixFactory factory) {
        return factory instanceof LadderMatrixFactory ? this : copy(factory);
    }

    @Override
    public Matrix copy(MatrixFactory factory) {
        Matrix copy = factory.create(rowCount, getColumnCount(), slots);
        iterateNonZeroValue(copy::set);
        return copy;
    }

    @Override
    public void print(PrintStream out) {
        print(out, null, null);
    }

    @Override
    public void print(PrintStream out, @Nullable List<String> rowNames, @Nullable List<String> columnNames) {
        iterateNonZeroValue((i, j, value) -> out.println((rowNames == null ? i : rowNames.get(i)) + " "
                + (columnNames == null ? j : columnNames.get(j)) + " " + value));
    }
}
