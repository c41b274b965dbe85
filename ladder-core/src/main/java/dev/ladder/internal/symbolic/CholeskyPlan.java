package dev.ladder.internal.symbolic;

/**
 * How to factor a symmetric or Hermitian matrix: G(i, j) = A(order[i], order[j]) = L Lᴴ. Immutable.
 *
 * @param componentStarts where each connected component starts in the order, followed by its length; one component if the
 *     order is no postorder
 * @param ordering the ordering used; never {@link Ordering#AUTOMATIC}
 * @param fill the entries of L, with the diagonal
 * @param flops the floating-point operations of one real factorization
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
public record CholeskyPlan(int[] order, int[] componentStarts, Ordering ordering, long fill, double flops) {}
