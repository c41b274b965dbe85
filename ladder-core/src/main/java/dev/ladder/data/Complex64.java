package dev.ladder.data;

/** Two adjacent floats, real part first. A type argument only: see {@link ElementType#COMPLEX64}. */
public final class Complex64 implements Scalar {
    private Complex64() {}
}
