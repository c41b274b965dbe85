package dev.ladder.internal.cpu.sparse.supernodal;

import dev.ladder.internal.backend.Codes;

/** What a factorization saw of its pivots. Each figure is a minimum or maximum, so threads cannot change it. */
final class PivotReport {
    /** {@link Codes#OK}, or the first column with an unusable pivot. What follows it means nothing. */
    int code = Codes.OK;

    double largestEntry;
    double largestMultiplier;
    double largestUpper;
    boolean newPivots;

    /** Forgets all but {@link #newPivots}. */
    void clear() {
        code = Codes.OK;
        largestEntry = 0;
        largestMultiplier = 0;
        largestUpper = 0;
    }

    void noteBreakdown(int column) {
        note(Codes.breakdownAt(column));
    }

    private void note(int other) {
        code = code == Codes.OK || (other != Codes.OK && other < code) ? other : code;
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
        note(other.code);
        noteEntry(other.largestEntry);
        noteMultiplier(other.largestMultiplier);
        noteUpper(other.largestUpper);
        newPivots |= other.newPivots;
    }
}
