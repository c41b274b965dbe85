package dev.ladder.internal.pivoting.sparse;

import dev.ladder.internal.cpu.sparse.ComplexVector;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;

/** The determinant, as e^logAbs (signRe + i signIm). */
public record PivotProduct(double logAbs, double signRe, double signIm) {
    /** Multiplies the pivots, divides by the row scales, and takes the signs of both permutations. */
    static PivotProduct of(FactoredMatrix matrix) {
        ComplexVector pivots = new ComplexVector(
                matrix.values().type(), matrix.scales().length, matrix.factors().pivots());
        double logAbs = 0;
        long exponents = 0;
        double re = sign(matrix.factors().pivotRows()) * sign(matrix.factors().columnOrder());
        double im = 0;
        for (int k = 0; k < pivots.length(); k++) {
            double size = pivots.abs(k);
            logAbs += Math.log(size);
            exponents += Math.getExponent(matrix.scales()[k]);
            double cosine = pivots.re(k) / size;
            double sine = pivots.im(k) / size;
            double turned = re * cosine - im * sine;
            im = re * sine + im * cosine;
            re = turned;
        }
        double length = Math.hypot(re, im);
        // Adding zero turns -0 into 0.
        return new PivotProduct(logAbs - exponents * Math.log(2), re / length, im / length + 0.0);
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
