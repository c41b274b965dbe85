package dev.ladder.powsybl;

import com.powsybl.math.matrix.DenseMatrix;
import com.powsybl.math.matrix.LUDecomposition;
import com.powsybl.math.matrix.MatrixException;
import dev.ladder.BreakdownException;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.util.function.Supplier;

/** The LU factors of a {@link SlotMatrix}, which follow its values on each update. */
final class SlotDecomposition implements LUDecomposition {
    /** Enough right-hand sides to fill the vector lanes, and few enough to stay in cache. */
    private static final int COLUMNS_AT_ONCE = 32;

    private final SlotMatrix matrix;
    private final SparseOptions options;
    private SparseLu<Float64> lu;
    private int factoredSlots;

    SlotDecomposition(SlotMatrix matrix, SparseOptions options) {
        this.options = options;
        this.matrix = matrix;
        this.lu = analyse();
    }

    private SparseLu<Float64> analyse() {
        SparseLu<Float64> fresh = translated(() -> {
            SparseMatrix<Float64> a = SparseMatrix.of(matrix.pattern(), matrix.values());
            return SparseLu.factor(a, SparseAnalysis.forLu(a, options));
        });
        factoredSlots = matrix.slots();
        return fresh;
    }

    @Override
    public void update(boolean allowIncrementalUpdate) {
        if (matrix.slots() != factoredSlots) {
            // Closing first keeps the old factors from answering if the new pattern is singular.
            lu.close();
            lu = analyse();
        } else if (allowIncrementalUpdate) {
            run(() -> lu.refactor(matrix.values()));
        } else {
            run(() -> lu.repivot(matrix.values()));
        }
    }

    @Override
    public void solve(double[] b) {
        run(() -> lu.solveInPlace(b));
    }

    @Override
    public void solveTransposed(double[] b) {
        run(() -> lu.solveInPlace(b, Transpose.TRANSPOSE));
    }

    @Override
    public void solve(DenseMatrix b) {
        solve(b, Transpose.NONE);
    }

    @Override
    public void solveTransposed(DenseMatrix b) {
        solve(b, Transpose.TRANSPOSE);
    }

    private void solve(DenseMatrix b, Transpose transpose) {
        int rows = b.getRowCount();
        double[] x = new double[rows * Math.min(COLUMNS_AT_ONCE, b.getColumnCount())];
        for (int first = 0; first < b.getColumnCount(); first += COLUMNS_AT_ONCE) {
            int columns = Math.min(COLUMNS_AT_ONCE, b.getColumnCount() - first);
            for (int j = 0; j < columns; j++) {
                for (int i = 0; i < rows; i++) {
                    x[j * rows + i] = b.get(i, first + j);
                }
            }
            run(() -> lu.solveInPlace(Buffer.wrap(x).as(Layout.matrix(rows, columns)), transpose));
            for (int j = 0; j < columns; j++) {
                for (int i = 0; i < rows; i++) {
                    b.set(i, first + j, x[j * rows + i]);
                }
            }
        }
    }

    @Override
    public void close() {
        lu.close();
    }

    private static void run(Runnable step) {
        translated(() -> {
            step.run();
            return step;
        });
    }

    private static <R> R translated(Supplier<R> step) {
        try {
            return step.get();
        } catch (BreakdownException e) {
            String cure = e.reason() == BreakdownException.Reason.SINGULAR
                    ? "; new LadderMatrixFactory(options) takes it"
                    : "";
            MatrixException refusal = new MatrixException(e.getMessage() + cure);
            refusal.initCause(e);
            throw refusal;
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new MatrixException(e);
        }
    }
}
