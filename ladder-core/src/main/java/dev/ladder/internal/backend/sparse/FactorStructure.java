package dev.ladder.internal.backend.sparse;

import dev.ladder.internal.symbolic.Pattern;

/**
 * A pivot order and the pattern of its factors. With r = rowOrder[i], G(i, j) = rowScales[r] A(r, columnOrder[j]) is
 * block upper triangular. Each diagonal block is L U, with L unit lower triangular, or L Lᴴ if {@code entries} is
 * Hermitian. Entries above the blocks are not eliminated. Immutable.
 *
 * @param blockStarts the first position of each diagonal block, followed by the order
 * @param rowScales powers of two that every scalar type can hold, by row of A; all 1 for Cholesky
 * @param lower the entries of L below the diagonal, rows ascending
 * @param upper the entries of U above the diagonal and of G above its blocks, rows ascending; for Cholesky, those of Lᴴ
 * @param instabilityLimit the bound, in each column of an LU factorization, on the multipliers and on the ratio of U's
 *     size to G's. A back end may measure a column by its sum of magnitudes or by its largest.
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
public record FactorStructure(
        EntryMap entries,
        int[] rowOrder,
        int[] columnOrder,
        int[] blockStarts,
        double[] rowScales,
        Pattern lower,
        Pattern upper,
        double instabilityLimit) {
    public int order() {
        return rowOrder.length;
    }

    public FactorStructure withLimit(double limit) {
        return new FactorStructure(entries, rowOrder, columnOrder, blockStarts, rowScales, lower, upper, limit);
    }
}
