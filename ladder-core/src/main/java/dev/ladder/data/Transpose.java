package dev.ladder.data;

/** Which system to solve with the factors of A. */
public enum Transpose {
    /** A x = b. */
    NONE,
    /** Aᵀ x = b, without conjugation. */
    TRANSPOSE,
    /** Aᴴ x = b. For a real matrix it is the same as {@link #TRANSPOSE}. */
    CONJUGATE_TRANSPOSE
}
