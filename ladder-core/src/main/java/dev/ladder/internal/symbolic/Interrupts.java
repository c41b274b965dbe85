package dev.ladder.internal.symbolic;

import java.util.concurrent.CancellationException;

/** Lets long work answer an interrupt. Work of a few milliseconds is finished regardless. The flag stays set. */
public final class Interrupts {
    /** In simple operations. */
    public static final long LONG_WORK = 1 << 23;

    private long work;

    /** Counts work, and checks this thread each time that it has become long. */
    public void after(long moreWork) {
        work += moreWork;
        if (work > LONG_WORK) {
            work = 0;
            check(Thread.currentThread());
        }
    }

    /** Throws {@link CancellationException} if the thread that asked for the work is interrupted. */
    public static void check(Thread caller) {
        if (caller.isInterrupted()) {
            throw new CancellationException("the sparse analysis or factorization was interrupted");
        }
    }
}
