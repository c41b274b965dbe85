package dev.ladder.internal.cpu.sparse.columns.straight;

/**
 * Says when new straight-line code may run. It is tens of times slower than a tape until it has been compiled, which takes
 * thousands of calls. So time on tapes earns credit, and the code runs in spells until it has lost that, or has proved
 * faster.
 */
final class Probation {
    /** Of the tapes' time. The solves, which are not timed, lose about as much again. */
    private static final double SHARE = 0.25;

    /** What it takes to load the class file API and write the code. */
    private static final double WRITING_NANOS = 100e6;

    /** A spell starts with the credit for so many calls, so that the code gets into the caches. */
    private static final int SPELL_CALLS = 100;

    private static final double PROOF_NANOS = 50e6;

    private double creditNanos = -WRITING_NANOS;
    private double tapeNanos;
    private boolean inSpell;

    boolean allowsCode() {
        return inSpell;
    }

    /** Counts one factorization, and returns whether the code has proved faster. */
    boolean passes(long nanos) {
        if (inSpell) {
            creditNanos += tapeNanos - nanos;
            inSpell = creditNanos > 0;
            return creditNanos > PROOF_NANOS + SPELL_CALLS * tapeNanos;
        }
        // A pause of the JVM hardly moves the estimate.
        tapeNanos = tapeNanos == 0 ? nanos : 0.9 * tapeNanos + 0.1 * Math.min((double) nanos, 2 * tapeNanos);
        creditNanos += SHARE * tapeNanos;
        inSpell = creditNanos > SPELL_CALLS * tapeNanos;
        return false;
    }
}
