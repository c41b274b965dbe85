package dev.ladder.banded;

import dev.ladder.Factorization;
import dev.ladder.data.Scalar;
import dev.ladder.internal.front.FactoredSolver;
import dev.ladder.internal.front.StoredMatrices;

/**
 * The factors of a {@link BandedMatrix}. A member that failed to factor fails in the same way in each solve. The first
 * transposed solve factors the transposes.
 *
 * @param <T> the scalar type
 */
@SuppressWarnings("exports") // Users see the inherited methods through the interface.
public final class BandedFactors<T extends Scalar> extends FactoredSolver<T> implements Factorization<T> {
    BandedFactors(StoredMatrices<T> stored) {
        super(stored);
    }
}
