package dev.ladder.banded;

import dev.ladder.Factorization;
import dev.ladder.data.Buffer;
import dev.ladder.data.Scalar;
import dev.ladder.internal.front.FactoredSolver;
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
