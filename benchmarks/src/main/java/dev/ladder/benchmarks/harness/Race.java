package dev.ladder.benchmarks.harness;

import com.sun.management.ThreadMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Times candidates in turn, round after round, so that noise falls on all alike, and takes each one's median. */
public final class Race {
    private static final CompilationMXBean JIT = ManagementFactory.getCompilationMXBean();
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final long BOXING_BYTES = 1 << 20;
    private static final double SETTLED_SECONDS = 0.15;
    private static final double LONGEST_WARM_UP_SECONDS = 4;
    private static final double TURN_SECONDS = 0.004;
    private static final int ROUNDS = 9;

    private Race() {}

    /** Times by the wall clock. A call should take over a microsecond: loop within it if need be. */
    public static List<Timing> run(List<Candidate> candidates) {
        return run(candidates, Race::wallSeconds);
    }

    /** {@code clock} runs a call and returns its seconds. */
    static List<Timing> run(List<Candidate> candidates, ToDoubleFunction<Runnable> clock) {
        List<List<Double>> samples = new ArrayList<>();
        for (Candidate candidate : candidates) {
            warmUp(candidate, clock);
            samples.add(new ArrayList<>());
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < candidates.size(); i++) {
                double start = now();
                do {
                    samples.get(i).add(once(candidates.get(i), clock));
                } while (now() - start < TURN_SECONDS);
            }
        }
        return IntStream.range(0, candidates.size())
                .mapToObj(i -> new Timing(candidates.get(i).name(), median(samples.get(i))))
                .toList();
    }

    /** Calls until the JIT compiler has been idle for a while. Boxed vectors show a compilation that has yet to end. */
    private static void warmUp(Candidate candidate, ToDoubleFunction<Runnable> clock) {
        double start = now();
        double lastCompiled = start;
        long compileMillis = JIT.getTotalCompilationTime();
        while (now() - lastCompiled < SETTLED_SECONDS && now() - start < LONGEST_WARM_UP_SECONDS) {
            long allocated = THREADS.getCurrentThreadAllocatedBytes();
            once(candidate, clock);
            boolean boxing = THREADS.getCurrentThreadAllocatedBytes() - allocated > BOXING_BYTES;
            if (boxing || JIT.getTotalCompilationTime() > compileMillis + 1) {
                compileMillis = JIT.getTotalCompilationTime();
                lastCompiled = now();
            }
        }
    }

    private static double once(Candidate candidate, ToDoubleFunction<Runnable> clock) {
        candidate.reset().run();
        return clock.applyAsDouble(candidate.call());
    }

    public static double wallSeconds(Runnable call) {
        long start = System.nanoTime();
        call.run();
        return (System.nanoTime() - start) * 1e-9;
    }

    private static double now() {
        return System.nanoTime() * 1e-9;
    }

    private static double median(List<Double> samples) {
        return samples.stream().sorted().toList().get(samples.size() / 2);
    }
}
