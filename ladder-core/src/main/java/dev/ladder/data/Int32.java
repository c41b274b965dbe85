package dev.ladder.data;

/** An {@code int}, for indices. A type argument only: see {@link ElementType#INT32}. */
public final class Int32 {
    private Int32() {}
}
