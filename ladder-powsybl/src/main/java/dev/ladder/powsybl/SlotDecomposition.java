package dev.ladder.powsybl;

import com.powsybl.math.matrix.DenseMatrix;
import com.powsybl.math.matrix.LUDecomposition;
import com.powsybl.math.matrix.MatrixException;
import dev.ladder.BreakdownException;
import dev.ladder.powsybl.FrameCache.Loan;
import org.jspecify.annotations.Nullable;

/** The LU factors of a square {@link SlotMatrix}, which follow its values on each update. */
final class SlotDecomposition implements LUDecomposition {
    private final SlotMatrix matrix;
    private final FrameCache cache;
    /** Null if the last update failed, or after closing. */
    private @Nullable Loan loan;

    private boolean closed;

    SlotDecomposition(SlotMatrix matrix, FrameCache cache) {
        this.matrix = matrix;
        this.cache = cache;
        factor();
    }

    /** The guard finds out by itself whether the last pivots will do, so the argument changes nothing. */
    @Override
    public void update(boolean allowIncrementalUpdate) {
        requireOpen();
        factor();
    }

    private void factor() {
        if (loan == null || loan.placement().entries().length != matrix.slots()) {
            release();
            Equations equations = matrix.equations();
            loan = cache.borrow(equations, matrix.values());
            if (loan == null) {
                analyse(equations);
                return;
            }
        }
        try {
            loan.frame().refactor(loan.placement(), matrix.values());
        } catch (BreakdownException _) {
            // The verdict must not depend on what was factored before, and must be in this matrix's numbering.
            release();
            analyse(matrix.equations());
        }
    }

    private void analyse(Equations equations) {
        try {
            loan = cache.analyse(equations, matrix.values());
        } catch (BreakdownException e) {
            throw Refusals.of("factoring the transpose: ", e);
        } catch (IllegalArgumentException e) {
            throw new MatrixException(e);
        }
    }

    @Override
    public void solve(double[] b) {
        solver(b.length, false).solve(b);
    }

    @Override
    public void solveTransposed(double[] b) {
        solver(b.length, true).solve(b);
    }

    @Override
    public void solve(DenseMatrix b) {
        solver(b.getRowCount(), false).solve(b);
    }

    @Override
    public void solveTransposed(DenseMatrix b) {
        solver(b.getRowCount(), true).solve(b);
    }

    private FrameSolver solver(int rows, boolean transposed) {
        requireOpen();
        if (loan == null) {
            throw new MatrixException("the last update failed; update with other values first");
        }
        if (rows != matrix.getRowCount()) {
            throw new MatrixException("the right-hand side has " + rows + " rows, not " + matrix.getRowCount());
        }
        return new FrameSolver(loan.frame(), loan.placement(), transposed);
    }

    @Override
    public void close() {
        closed = true;
        release();
    }

    private void release() {
        Loan held = loan;
        loan = null;
        if (held != null) {
            cache.giveBack(held.frame());
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new MatrixException("the decomposition is closed");
        }
    }
}
