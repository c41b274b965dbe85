package dev.ladder.sparse;

/** What a refactorization did with the pivots. Either way the factors are sound. */
public enum Pivots {
    /** They are those of the last factorization. */
    KEPT,
    /** New ones were chosen. */
    REPIVOTED
}
