package dev.ladder.powsybl;

import com.powsybl.math.matrix.DenseMatrix;
import dev.ladder.BreakdownException;
import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Transpose;
import java.util.Arrays;

/** Solves in a {@link Frame} for right-hand sides in PowSyBl's numbering. A column that is not finite becomes NaN. */
final class FrameSolver {
    /** Enough right-hand sides to fill the vector lanes, and few enough to stay in cache. */
    private static final int COLUMNS_AT_ONCE = 32;

    private final Frame frame;
    private final Transpose transpose;
    private final int order;
    /** Whether the two numberings agree. */
    private final boolean own;
    /** The frame's place for each entry of b. */
    private final int[] given;
    /** The frame's place for each entry of x. */
    private final int[] solved;

    FrameSolver(Frame frame, Placement placement, boolean transposed) {
        this.frame = frame;
        transpose = transposed ? Transpose.NONE : Transpose.TRANSPOSE;
        order = frame.order();
        own = placement.equals(frame.own);
        given = transposed ? placement.rows() : placement.columns();
        solved = transposed ? placement.columns() : placement.rows();
    }

    void solve(double[] b) {
        double[] x = new double[order];
        for (int i = 0; i < b.length; i++) {
            x[given[i]] = b[i];
        }
        if (!isFinite(x, 0)) {
            Arrays.fill(b, Double.NaN);
            return;
        }
        try {
            frame.lu.solveInPlace(x, transpose);
        } catch (BreakdownException e) {
            throw Refusals.of("", e);
        }
        for (int i = 0; i < b.length; i++) {
            b[i] = x[solved[i]];
        }
    }

    void solve(DenseMatrix b) {
        double[] x = new double[order * Math.min(COLUMNS_AT_ONCE, b.getColumnCount())];
        for (int first = 0; first < b.getColumnCount(); first += COLUMNS_AT_ONCE) {
            int columns = Math.min(COLUMNS_AT_ONCE, b.getColumnCount() - first);
            for (int j = 0; j < columns; j++) {
                read(b, first + j, x, j * order);
            }
            try {
                frame.lu.solveInPlace(Buffer.wrap(x).as(Layout.matrix(order, columns)), transpose);
            } catch (BreakdownException _) {
                solveEach(b, first, columns, x);
            }
            for (int j = 0; j < columns; j++) {
                write(x, j * order, b, first + j);
            }
        }
    }

    /** Starts again from b, which is still untouched, to find the columns that are to blame. */
    private void solveEach(DenseMatrix b, int first, int columns, double[] x) {
        for (int j = 0; j < columns; j++) {
            read(b, first + j, x, j * order);
            if (!isFinite(x, j * order)) {
                Arrays.fill(x, j * order, (j + 1) * order, Double.NaN);
                continue;
            }
            try {
                frame.lu.solveInPlace(Buffer.wrap(x).slice((long) j * order, order), transpose);
            } catch (BreakdownException e) {
                throw Refusals.of("column " + (first + j) + " of the right-hand side: ", e);
            }
        }
    }

    private boolean isFinite(double[] x, int offset) {
        for (int i = offset; i < offset + order; i++) {
            if (!Double.isFinite(x[i])) {
                return false;
            }
        }
        return true;
    }

    private void read(DenseMatrix b, int column, double[] x, int offset) {
        if (given.length < order) {
            Arrays.fill(x, offset, offset + order, 0);
        }
        for (int i = 0; i < given.length; i++) {
            x[offset + (own ? i : given[i])] = b.get(i, column);
        }
    }

    private void write(double[] x, int offset, DenseMatrix b, int column) {
        for (int i = 0; i < solved.length; i++) {
            b.set(i, column, x[offset + (own ? i : solved[i])]);
        }
    }
}
