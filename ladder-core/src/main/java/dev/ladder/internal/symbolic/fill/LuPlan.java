package dev.ladder.internal.symbolic.fill;

import dev.ladder.internal.symbolic.Ordering;
import org.jspecify.annotations.Nullable;

/**
 * How to factor a matrix: G(i, j) = A(rowOrder[i], columnOrder[j]) is block upper triangular, and its diagonal holds
 * the preferred pivots. Only the diagonal blocks are factored. Immutable.
 *
 * @param blockStarts the first position of each diagonal block, followed by the matrix's order
 * @param weights the exponents that weight the columns in a scaling under which those pivots are large, if
 *     magnitudes were given
 * @param ordering the ordering used; never {@link Ordering#AUTOMATIC}
 * @param fill a bound on the entries of L + U and of the off-diagonal blocks, if the preferred pivots are kept; exact
 *     for a symmetric pattern
 * @param symmetricBlocks whether each diagonal block is known to have a symmetric pattern with the whole diagonal
 * @param counted whether the fill and flops are exact, and far below those of the symmetrized pattern
 * @param flops the same kind of bound on the floating-point operations of one real factorization
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
public record LuPlan(
        int[] rowOrder,
        int[] columnOrder,
        int[] blockStarts,
        short @Nullable [] weights,
        Ordering ordering,
        long fill,
        boolean symmetricBlocks,
        boolean counted,
        double flops) {
    /** Returns the block starts of a matrix that is not split. */
    public static int[] oneBlock(int order) {
        return order == 0 ? new int[] {0} : new int[] {0, order};
    }
}
