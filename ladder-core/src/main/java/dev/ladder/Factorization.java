package dev.ladder;

import dev.ladder.data.Buffer;
import dev.ladder.data.Scalar;

/**
 * The factors of one matrix or of a batch, in memory of their own, so the matrix may change or close afterwards. Any
 * number of threads may solve and query at once, but not while one refactors or closes. Queries wait for a GPU.
 *
 * @param <T> the scalar type
 */
public interface Factorization<T extends Scalar> extends LinearSolver<T>, AutoCloseable {
    /**
     * Returns {@link #conditionEstimate(int)} of the only matrix.
     *
     * @throws IllegalStateException if there is not just one
     */
    default double conditionEstimate() {
        return conditionEstimate(onlyMember());
    }

    /**
     * Returns an estimate of a member's condition number |A|₁ |A⁻¹|₁, which is seldom below a third of the true value.
     * It is infinite if it overflows, or if the member could not be factored.
     */
    double conditionEstimate(int member);

    /**
     * Returns {@link #scaledConditionEstimate(int)} of the only matrix.
     *
     * @throws IllegalStateException if there is not just one
     */
    default double scaledConditionEstimate() {
        return scaledConditionEstimate(onlyMember());
    }

    /**
     * Returns the rough size of the least condition number that any scaling of a member's rows and columns gives: the
     * spectral radius of |A⁻¹| |A|. It does not depend on units, so it tells an ill-conditioned matrix from a badly
     * scaled one. From 1 / ε on, a matrix is singular to working precision.
     */
    double scaledConditionEstimate(int member);

    /**
     * Returns {@link #determinant(int)} of the only matrix.
     *
     * @throws IllegalStateException if there is not just one
     */
    default LogDeterminant determinant() {
        return determinant(onlyMember());
    }

    /**
     * Returns the logarithm and the sign of a member's determinant. If a singular matrix was allowed, they are those of
     * a matrix within rounding of it.
     *
     * @throws BreakdownException if the member could not be factored
     */
    LogDeterminant determinant(int member);

    /**
     * Returns the diagonal of each inverse, one member after another, in a new host buffer. It costs a few
     * factorizations, and not a solve for each entry. A member of a batch that could not be factored gets NaN.
     */
    Buffer<T> inverseDiagonal();

    /** Releases the factors. Closing again does nothing. */
    @Override
    void close();

    private int onlyMember() {
        if (count() != 1) {
            throw new IllegalStateException("there are " + count() + " matrices, so name a member");
        }
        return 0;
    }
}
