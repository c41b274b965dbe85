package dev.ladder.internal.pivoting.sparse;

import dev.ladder.internal.cpu.sparse.ComplexVector;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.pivoting.PivotProduct;
import dev.ladder.internal.pivoting.Scalars;

/** The determinant of a sparse matrix, from its factors. */
final class SparseDeterminant {
    private SparseDeterminant() {}

    /** Multiplies the pivots, divides by the row scales, and takes the signs of both permutations. */
    static PivotProduct of(FactoredMatrix matrix) {
        ComplexVector pivots = new ComplexVector(
                matrix.values().type(), matrix.scales().length, matrix.factors().pivots());
        Scalars numbers = new Scalars(pivots.length(), true);
        long exponents = 0;
        for (int k = 0; k < pivots.length(); k++) {
            numbers.set(k, pivots.re(k), pivots.im(k));
            exponents += Math.getExponent(matrix.scales()[k]);
        }
        int sign = sign(matrix.factors().pivotRows()) * sign(matrix.factors().columnOrder());
        return PivotProduct.of(numbers, sign, exponents);
    }

    private static int sign(int[] permutation) {
        boolean[] seen = new boolean[permutation.length];
        int exchanges = permutation.length;
        for (int start = 0; start < permutation.length; start++) {
            exchanges -= seen[start] ? 0 : 1;
            for (int k = start; !seen[k]; k = permutation[k]) {
                seen[k] = true;
            }
        }
        return exchanges % 2 == 0 ? 1 : -1;
    }
}
