package dev.ladder.banded;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.StructuredMatrix;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.internal.front.Matrices;
import dev.ladder.internal.front.MatrixSolver;
import dev.ladder.internal.front.StoredMatrices;

/**
 * A banded matrix, or a batch of them, described by its diagonals. The description is immutable and thread-safe. It
 * neither copies nor writes the diagonals, and each call reads the values that they have then. A bare right-hand side
 * has the layout of the main diagonal; if that is shared or is a list of buffers, one member follows another.
 *
 * @param <T> the scalar type
 */
@SuppressWarnings("exports") // Users see the inherited methods through the interface.
public abstract sealed class BandedMatrix<T extends Scalar> extends MatrixSolver<T> implements StructuredMatrix<T>
        permits Tridiagonal, Pentadiagonal, GeneralBand {
    private final Matrices<T> matrices;
    final int below;
    final int above;

    BandedMatrix(Matrices<T> matrices, int below, int above) {
        super(matrices);
        this.matrices = matrices;
        this.below = below;
        this.above = above;
    }

    final Matrices<T> description() {
        return matrices;
    }

    /**
     * Returns this matrix to be eliminated without row exchanges. That is safe if it is diagonally dominant or positive
     * definite; otherwise a small pivot can spoil the solution unreported.
     */
    public abstract BandedMatrix<T> withoutPivoting();

    /**
     * Returns this matrix to be solved even if it is singular to working precision, as inverse iteration and consistent
     * Neumann problems need. The solution then holds an arbitrary, perhaps huge, multiple of the null vector.
     */
    public abstract BandedMatrix<T> allowingSingular();

    /** Returns the transpose, not conjugated, over the same diagonals. */
    public abstract BandedMatrix<T> transposed();

    /**
     * Factors each matrix, for many solves.
     *
     * @throws BreakdownException for the first matrix that is singular or not finite
     */
    public final BandedFactors<T> factor() {
        return factors(StoredMatrices.factor(matrices));
    }

    /** Factors each matrix without waiting for a GPU, and reports on it in the status. */
    public final BandedFactors<T> factor(BatchStatus status) {
        return factors(StoredMatrices.factor(matrices, status));
    }

    private BandedFactors<T> factors(StoredMatrices<T> stored) {
        return new BandedFactors<>(stored, below, above, isPeriodic());
    }

    final boolean isPeriodic() {
        return matrices instanceof BandedMatrices<T> narrow && narrow.periodic();
    }

    final Matrices<T> described() {
        return matrices;
    }

    @Override
    public final double[] solve(double[] b, Transpose transpose) {
        double[] x = new double[b.length];
        if (!solveQuickly(b, x, transpose)) {
            System.arraycopy(b, 0, x, 0, b.length);
            super.solveInPlace(x, transpose);
        }
        return x;
    }

    @Override
    public final float[] solve(float[] b, Transpose transpose) {
        float[] x = new float[b.length];
        if (!solveQuickly(b, x, transpose)) {
            System.arraycopy(b, 0, x, 0, b.length);
            super.solveInPlace(x, transpose);
        }
        return x;
    }

    @Override
    public final void solveInPlace(double[] x, Transpose transpose) {
        if (!solveQuickly(x, x, transpose)) {
            super.solveInPlace(x, transpose);
        }
    }

    @Override
    public final void solveInPlace(float[] x, Transpose transpose) {
        if (!solveQuickly(x, x, transpose)) {
            super.solveInPlace(x, transpose);
        }
    }

    /** Tries a shortcut from array b to array x. It leaves b as it is if it declines, as it does for any doubt. */
    private boolean solveQuickly(Object b, Object x, Transpose transpose) {
        return transpose == Transpose.NONE
                && matrices instanceof BandedMatrices<T> narrow
                && !narrow.isTransposed()
                && !narrow.periodic()
                && narrow.diagonals() instanceof ArrayDiagonals<T> arrays
                && arrays.solveQuickly(matrices.mode().isPivoted(), b, x);
    }
}
