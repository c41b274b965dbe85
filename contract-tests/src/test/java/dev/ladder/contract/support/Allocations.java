package dev.ladder.contract.support;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Counts the bytes that warm code allocates on the calling thread. */
public final class Allocations {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final long PATIENCE_NANOS = 240_000_000_000L;

    private Allocations() {}

    /**
     * Runs the calls in turn until none allocates over {@code limit} bytes, as happens once the JIT has compiled them,
     * and returns the most that one allocated in the last round. It gives up after four minutes.
     */
    public static long whenWarm(long limit, List<Runnable> calls) {
        long start = System.nanoTime();
        long most;
        do {
            most = 0;
            for (Runnable call : calls) {
                long before = THREADS.getCurrentThreadAllocatedBytes();
                call.run();
                most = Math.max(most, THREADS.getCurrentThreadAllocatedBytes() - before);
            }
        } while (most > limit && System.nanoTime() - start < PATIENCE_NANOS);
        return most;
    }
}
