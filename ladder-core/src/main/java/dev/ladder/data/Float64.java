package dev.ladder.data;

/** A {@code double}. A type argument only: see {@link ElementType#FLOAT64}. */
public final class Float64 implements Scalar {
    private Float64() {}
}
