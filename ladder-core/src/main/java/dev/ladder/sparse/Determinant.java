package dev.ladder.sparse;

import dev.ladder.LogDeterminant;

/**
 * The determinant of a sparse matrix: e^logAbs (signRe + i signIm). Immutable.
 *
 * @param logAbs the natural logarithm of the absolute value
 * @param signRe the real part of the sign, a number of modulus 1; for a real matrix, 1 or -1
 * @param signIm its imaginary part
 */
public record Determinant(double logAbs, double signRe, double signIm) implements LogDeterminant {}
