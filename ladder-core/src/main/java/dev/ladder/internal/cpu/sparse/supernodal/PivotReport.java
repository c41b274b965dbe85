package dev.ladder.internal.cpu.sparse.supernodal;

/** What a factorization saw of its pivots. Each figure is a minimum or maximum, so threads cannot change it. */
final class PivotReport {
    static final int NO_BREAKDOWN = Integer.MAX_VALUE;

    /** The first column with an unusable pivot. What follows it means nothing. */
    int breakdown = NO_BREAKDOWN;

    double largestEntry;
    double largestMultiplier;
    double largestUpper;
    boolean newPivots;

    void clear() {
        breakdown = NO_BREAKDOWN;
        largestEntry = 0;
        largestMultiplier = 0;
        largestUpper = 0;
        newPivots = false;
    }

    void noteBreakdown(int column) {
        breakdown = Math.min(breakdown, column);
    }

    void noteEntry(double magnitude) {
        largestEntry = Math.max(largestEntry, magnitude);
    }

    void noteMultiplier(double magnitude) {
        largestMultiplier = Math.max(largestMultiplier, magnitude);
    }

    void noteUpper(double magnitude) {
        largestUpper = Math.max(largestUpper, magnitude);
    }

    void noteNewPivot() {
        newPivots = true;
    }

    void add(PivotReport other) {
        noteBreakdown(other.breakdown);
        noteEntry(other.largestEntry);
        noteMultiplier(other.largestMultiplier);
        noteUpper(other.largestUpper);
        newPivots |= other.newPivots;
    }
}
