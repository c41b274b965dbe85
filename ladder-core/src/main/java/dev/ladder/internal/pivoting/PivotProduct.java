package dev.ladder.internal.pivoting;

/** The determinant, as e^logAbs (signRe + i signIm). */
public record PivotProduct(double logAbs, double signRe, double signIm) {
    /** Multiplies the pivots and a sign, and divides by 2^exponent. */
    public static PivotProduct of(Scalars pivots, int sign, long exponent) {
        double logAbs = 0;
        double re = sign;
        double im = 0;
        for (int k = 0; k < pivots.length(); k++) {
            double size = pivots.abs(k);
            logAbs += Math.log(size);
            double cosine = pivots.re(k) / size;
            double sine = pivots.im(k) / size;
            double turned = re * cosine - im * sine;
            im = re * sine + im * cosine;
            re = turned;
        }
        double length = Math.hypot(re, im);
        // Adding zero turns -0 into 0.
        return new PivotProduct(logAbs - exponent * Math.log(2), re / length, im / length + 0.0);
    }
}
