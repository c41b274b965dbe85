package dev.ladder.ejml;

import dev.ladder.BreakdownException;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.SparseMatrix;
import dev.ladder.sparse.SparseFactorization;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.interfaces.decomposition.DecompositionInterface;
import org.ejml.interfaces.linsol.LinearSolverSparse;
import org.jspecify.annotations.Nullable;

/** Keeps a factorization for as long as the matrices that it is given keep their pattern. */
final class RefactoringSolver implements LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> {
    private final Structure.Part part;
    private final Function<SparseMatrix<Float64>, SparseFactorization<Float64>> factorizer;
    private @Nullable Factored factored;
    private @Nullable BreakdownException refusal;
    private boolean usable;
    private boolean locked;

    private record Factored(Structure structure, SparseFactorization<Float64> factors) {}

    RefactoringSolver(Structure.Part part, Function<SparseMatrix<Float64>, SparseFactorization<Float64>> factorizer) {
        this.part = part;
        this.factorizer = factorizer;
    }

    @Override
    public boolean setA(DMatrixSparseCSC a) {
        usable = false;
        refusal = null;
        try {
            if (factored != null && factored.structure.matches(a)) {
                factored.factors.refactor(factored.structure.read(a).values());
            } else {
                Structure structure = new Structure(a, part);
                factored = new Factored(structure, factorizer.apply(structure.read(a)));
            }
            usable = true;
            return true;
        } catch (BreakdownException breakdown) {
            refusal = breakdown;
            return false;
        }
    }

    private SparseFactorization<Float64> factors(int rightHandRows) {
        if (refusal != null) {
            String cure = refusal.reason() == BreakdownException.Reason.SINGULAR
                    ? "; LadderSolvers.lu(options) and cholesky(options) take it"
                    : "";
            throw new IllegalStateException("setA returned false: " + refusal.getMessage() + cure, refusal);
        }
        if (factored == null || !usable) {
            throw new IllegalStateException("the last call of setA did not succeed");
        }
        if (rightHandRows != factored.factors.order()) {
            throw new IllegalArgumentException("B has " + rightHandRows + " rows, not " + factored.factors.order());
        }
        return factored.factors;
    }

    @Override
    public void solve(DMatrixRMaj b, DMatrixRMaj x) {
        SparseFactorization<Float64> factors = factors(b.numRows);
        x.setTo(b);
        BitSet spoilt = new BitSet();
        for (int k = 0, end = x.getNumElements(); k < end; k++) {
            if (!Double.isFinite(x.data[k])) {
                spoilt.set(k % x.numCols);
            }
        }
        fill(x, spoilt, 0);
        Layout rowMajor =
                Layout.matrix(x.numRows, x.numCols).withIncrement(x.numCols).withLeadingDimension(1);
        factors.solveInPlace(Buffer.wrap(x.data).as(rowMajor));
        fill(x, spoilt, Double.NaN);
    }

    private static void fill(DMatrixRMaj x, BitSet columns, double value) {
        for (int j = columns.nextSetBit(0); j >= 0; j = columns.nextSetBit(j + 1)) {
            for (int i = 0; i < x.numRows; i++) {
                x.unsafe_set(i, j, value);
            }
        }
    }

    @Override
    public void solveSparse(DMatrixSparseCSC b, DMatrixSparseCSC x) {
        SparseFactorization<Float64> factors = factors(b.numRows);
        DMatrixSparseCSC solution = new DMatrixSparseCSC(b.numRows, b.numCols, b.nz_length);
        double[] column = new double[b.numRows];
        for (int j = 0; j < b.numCols; j++) {
            Arrays.fill(column, 0);
            boolean finite = true;
            for (int entry = b.col_idx[j]; entry < b.col_idx[j + 1]; entry++) {
                column[b.nz_rows[entry]] += b.nz_values[entry];
                finite &= Double.isFinite(b.nz_values[entry]);
            }
            if (finite) {
                factors.solveInPlace(column);
            } else {
                Arrays.fill(column, Double.NaN);
            }
            append(column, solution);
            solution.col_idx[j + 1] = solution.nz_length;
        }
        solution.indicesSorted = true;
        x.setTo(solution);
    }

    private static void append(double[] column, DMatrixSparseCSC matrix) {
        if (matrix.nz_values.length < matrix.nz_length + column.length) {
            matrix.growMaxLength(2 * matrix.nz_length + column.length, true);
        }
        for (int row = 0; row < column.length; row++) {
            if (column[row] != 0) {
                matrix.nz_rows[matrix.nz_length] = row;
                matrix.nz_values[matrix.nz_length++] = column[row];
            }
        }
    }

    @Override
    public double quality() {
        return factored != null && usable ? 1 / factored.factors.conditionEstimate() : 0;
    }

    @Override
    public void setStructureLocked(boolean newLocked) {
        locked = newLocked;
    }

    @Override
    public boolean isStructureLocked() {
        return locked;
    }

    @Override
    public boolean modifiesA() {
        return false;
    }

    @Override
    public boolean modifiesB() {
        return false;
    }

    @Override
    @SuppressWarnings({"rawtypes", "TypeParameterUnusedInFormals"}) // The signature is EJML's.
    public <D extends DecompositionInterface> @Nullable D getDecomposition() {
        return null;
    }
}
