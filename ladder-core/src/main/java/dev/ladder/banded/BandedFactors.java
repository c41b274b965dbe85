package dev.ladder.banded;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Factorization;
import dev.ladder.data.Buffer;
import dev.ladder.data.Scalar;
import dev.ladder.internal.front.FactoredSolver;
import dev.ladder.internal.front.Matrices;
import dev.ladder.internal.front.Queries;
import dev.ladder.internal.front.Selection;
import dev.ladder.internal.front.StoredMatrices;
import java.util.ArrayList;
import java.util.List;

/**
 * The factors of a {@link BandedMatrix}. A member that failed to factor fails in the same way in each solve. The first
 * transposed solve factors the transposes.
 *
 * @param <T> the scalar type
 */
@SuppressWarnings("exports") // Users see the inherited methods through the interface.
public final class BandedFactors<T extends Scalar> extends FactoredSolver<T> implements Factorization<T> {
    private final StoredMatrices<T> stored;
    private final int below;
    private final int above;
    private final boolean periodic;

    BandedFactors(StoredMatrices<T> stored, int below, int above, boolean periodic) {
        super(stored);
        this.stored = stored;
        this.below = below;
        this.above = above;
        this.periodic = periodic;
    }

    /**
     * Replaces these factors by those of other values, as if {@code matrix.factor()} had made them, but in the memory
     * that they have. The matrix has the same order, count and diagonals, and lies in memory that the factors'
     * context can read. Its layouts and pivoting may differ. No other thread may use the factors meanwhile.
     *
     * @throws BreakdownException for the first member that fails. The old factors are gone: that member fails in each
     *     solve until the next refactorization, and the others are solved.
     * @throws IllegalArgumentException if the matrix does not fit; then nothing has changed
     */
    public void refactor(BandedMatrix<T> matrix) {
        stored.refactor(fitting(matrix));
    }

    /** The same without waiting for a GPU. {@code status} gets each matrix's outcome. */
    public void refactor(BandedMatrix<T> matrix, BatchStatus status) {
        stored.refactor(fitting(matrix), status);
    }

    private Matrices<T> fitting(BandedMatrix<T> matrix) {
        if (matrix.below != below || matrix.above != above || matrix.isPeriodic() != periodic) {
            throw new IllegalArgumentException("matrix has " + shape(matrix.below, matrix.above, matrix.isPeriodic())
                    + ", but the factors have " + shape(below, above, periodic));
        }
        return matrix.described();
    }

    private static String shape(int below, int above, boolean periodic) {
        return below + " diagonals below the main one and " + above + " above" + (periodic ? ", periodic" : "");
    }

    /**
     * As {@link #inverseDiagonal}, for all diagonals within the matrix's band, lowest first. One that is k places from
     * the main diagonal has k entries fewer; those of a periodic matrix include the corners, as its own do.
     */
    public List<Buffer<T>> inverseBand() {
        List<Selection> diagonals = new ArrayList<>();
        for (int offset = -below; offset <= above; offset++) {
            diagonals.add(new Selection(1, offset, periodic ? order() : Math.max(order() - Math.abs(offset), 0)));
        }
        return new Queries<>(stored).inverse(diagonals);
    }
}
