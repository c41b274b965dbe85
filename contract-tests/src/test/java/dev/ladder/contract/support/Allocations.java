package dev.ladder.contract.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;

/** Counts the bytes that warm code allocates on the calling thread. */
public final class Allocations {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final long PATIENCE_NANOS = 240_000_000_000L;

    private Allocations() {}

    public static long of(Runnable call) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        call.run();
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    /**
     * Runs the calls in turn until none allocates over {@code limit} bytes, as happens once the JIT has compiled them.
     * Fails after four minutes, with the bytes of each call in the last round.
     */
    public static void assertAtMostWhenWarm(long limit, List<Runnable> calls) {
        long start = System.nanoTime();
        List<Long> bytes;
        do {
            bytes = calls.stream().map(Allocations::of).toList();
        } while (Collections.max(bytes) > limit && System.nanoTime() - start < PATIENCE_NANOS);
        assertThat(Collections.max(bytes)).as("bytes of each call: %s", bytes).isLessThanOrEqualTo(limit);
    }
}
