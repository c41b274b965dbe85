package dev.ladder.internal.symbolic;

/** How to order a matrix against fill. */
public enum Ordering {
    /** Whichever of the next three predicts the least work; the dear ones are tried only where they may pay. */
    AUTOMATIC,
    /** Greedy elimination on the graph of A + Aᵀ. */
    MINIMUM_DEGREE,
    /** Greedy elimination on the graph of AᵀA, for very unsymmetric patterns. */
    COLUMN_MINIMUM_DEGREE,
    /** Recursive separators of the graph of A + Aᵀ, for meshes. */
    NESTED_DISSECTION,
    /** The columns stay as they come, or as the caller has ordered them. */
    NATURAL
}
