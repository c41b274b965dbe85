package dev.ladder.contract.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;

/** Counts the bytes that warm code allocates on the calling thread. */
public final class Allocations {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** With the build's thresholds, 1,500 calls compile a method fully. The rest allows for its starting again. */
    private static final int MOST_ROUNDS = 10_000;

    private Allocations() {}

    public static long of(Runnable call) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        call.run();
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    /**
     * Checks that no call allocates over {@code limit} bytes once it is compiled. The JVM must run with {@code -Xbatch},
     * which makes a method wait for the compiler when its counters trip. So the outcome follows from the number of
     * calls, and not from the time or the machine's load.
     */
    public static void assertAtMostWhenWarm(long limit, List<Runnable> calls) {
        assertThat(ManagementFactory.getRuntimeMXBean().getInputArguments()).contains("-Xbatch");
        List<Long> bytes;
        int rounds = 0;
        do {
            bytes = calls.stream().map(Allocations::of).toList();
        } while (Collections.max(bytes) > limit && ++rounds < MOST_ROUNDS);
        assertThat(Collections.max(bytes)).as("bytes of each call: %s", bytes).isLessThanOrEqualTo(limit);
    }
}
