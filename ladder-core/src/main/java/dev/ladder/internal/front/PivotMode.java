package dev.ladder.internal.front;

/** How a banded or block matrix is eliminated. */
public enum PivotMode {
    PIVOTED,
    ALLOWING_SINGULAR,
    UNPIVOTED;

    public boolean isPivoted() {
        return this != UNPIVOTED;
    }

    /** An unpivoted call never asks whether a matrix is singular. */
    public PivotMode allowingSingular() {
        return isPivoted() ? ALLOWING_SINGULAR : this;
    }
}
