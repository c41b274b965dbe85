package dev.ladder;

/** A determinant in a form that cannot overflow: e^logAbs (signRe + i signIm). Immutable. */
public interface LogDeterminant {
    /** Returns the natural logarithm of the absolute value. */
    double logAbs();

    /** Returns the real part of the sign, a number of modulus 1; for a real matrix, 1 or -1. */
    double signRe();

    /** Returns the imaginary part of the sign. */
    double signIm();
}
