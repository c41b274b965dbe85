package dev.ladder.data;

/** A {@code float}. A type argument only: see {@link ElementType#FLOAT32}. */
public final class Float32 implements Scalar {
    private Float32() {}
}
