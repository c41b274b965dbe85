package dev.ladder.internal.pivoting.sparse.engine;

import java.util.concurrent.locks.StampedLock;

/** Refuses a call that would overlap a change of the same object, rather than let it see half the change. */
public final class Turns {
    private final StampedLock lock = new StampedLock();
    private final String name;

    public Turns(String name) {
        this.name = name;
    }

    /** Starts a call that must be alone, and returns what {@link #end} takes. */
    public long exclusive() {
        return granted(lock.tryWriteLock());
    }

    /** Starts a call that may run beside others of its kind. */
    public long shared() {
        return granted(lock.tryReadLock());
    }

    /** Starts a call that must be alone, after waiting for those that are running. */
    public long last() {
        return lock.writeLock();
    }

    public void end(long turn) {
        lock.unlock(turn);
    }

    private long granted(long turn) {
        if (turn == 0) {
            throw new IllegalStateException("another thread is using this " + name + " in a call that cannot overlap"
                    + " this one. Take turns, or give each thread its own; they can share the analysis");
        }
        return turn;
    }
}
