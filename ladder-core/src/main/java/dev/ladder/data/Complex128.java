package dev.ladder.data;

/** Two adjacent doubles, real part first. A type argument only: see {@link ElementType#COMPLEX128}. */
public final class Complex128 implements Scalar {
    private Complex128() {}
}
