package dev.ladder.internal.cpu.runtime;

/**
 * The account of one vector kernel's warm-up. Time spent in the plain kernel earns credit, and trials of the vector
 * kernel spend it, so that they slow a job by a bounded share. Work is in any unit that is proportional to time.
 */
final class WarmUp {
    /** The share of the plain kernel's time that trials may take. */
    private static final double SHARE = 0.2;

    /** What a first trial costs in loading classes. */
    private static final double FIRST_TRIAL_NANOS = 250e6;

    /** How much slower than the plain kernel an interpreted vector kernel is taken to be. */
    private static final double COLD_RATIO = 50;

    /** Trials that have taken this long without winning get half the share, and so on: the JVM may lack C2. */
    private static final double PATIENCE_NANOS = 3e9;

    private static final int WINS_NEEDED = 4;

    private double creditNanos = -FIRST_TRIAL_NANOS;
    private double trialNanos;
    private double plainNanosPerWork = Double.NaN;
    private double vectorNanosPerWork = Double.POSITIVE_INFINITY;
    private int wins;
    private volatile boolean done;

    /** Returns whether the vector kernel has proved faster. */
    boolean isDone() {
        return done;
    }

    /** Returns how much work the plain kernel does in this time, or NaN before it has run. */
    synchronized double plainWorkIn(double nanos) {
        return nanos / plainNanosPerWork;
    }

    /** Returns how much work a trial can afford now. */
    synchronized double affordableWork() {
        // A trial that was slower still has loaded classes, which the next need not.
        double rate = Math.min(COLD_RATIO * plainNanosPerWork, vectorNanosPerWork);
        return creditNanos > 0 ? creditNanos / rate : 0;
    }

    synchronized void ranPlain(double work, long nanos) {
        plainNanosPerWork = nanos / work;
        creditNanos += Math.scalb(SHARE * nanos, -(int) (trialNanos / PATIENCE_NANOS));
    }

    synchronized void ranVector(double work, long nanos) {
        if (trialNanos == 0) {
            creditNanos += FIRST_TRIAL_NANOS;
        }
        vectorNanosPerWork = nanos / work;
        trialNanos += nanos;
        // Only the time lost is charged, so a kernel that is nearly warm gets more work.
        creditNanos -= Math.max(0, nanos - work * plainNanosPerWork);
        wins = vectorNanosPerWork < plainNanosPerWork ? wins + 1 : 0;
        if (wins >= WINS_NEEDED) {
            done = true;
        }
    }
}
