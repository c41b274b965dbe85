package dev.ladder.sparse;

/** How to order a sparse matrix so that its factors stay sparse. */
public enum SparseOrdering {
    /** Whichever of the next three predicts the least work. The dear ones are tried only where they may pay. */
    AUTOMATIC,
    /** Approximate minimum degree on A + Aᵀ: for circuits, networks and most other matrices. */
    MINIMUM_DEGREE,
    /** Approximate minimum degree on AᵀA: for very unsymmetric patterns. */
    COLUMN_MINIMUM_DEGREE,
    /** Nested dissection of A + Aᵀ: for large meshes. */
    NESTED_DISSECTION,
    /** The columns stay as they come, or as the caller has ordered them. */
    NATURAL
}
