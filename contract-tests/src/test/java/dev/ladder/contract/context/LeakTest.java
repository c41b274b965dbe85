package dev.ladder.contract.context;

import static dev.ladder.data.ElementType.FLOAT64;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.Context;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseLu;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A leak of even 40 bytes a cycle shows over 100,000 of them. The driver counts the whole card's memory, so no other
 * process may use the card meanwhile.
 */
@Isolated
class LeakTest {
    private static final int CYCLES = Integer.getInteger("ladder.cycles", 100_000);
    private static final long SLACK_BYTES = 4_000_000;
    private static final SparseMatrix<Float64> MATRIX = SparseMatrix.of(
            SparsePattern.ofTriplets(2, 2, new int[] {0, 0, 1, 1}, new int[] {0, 1, 0, 1}), new double[] {4, 1, 1, 4});
    private static final SparseAnalysis ANALYSIS = SparseAnalysis.forLu(MATRIX);

    private record Usage(long heap, long direct, long device) {
        static Usage now(Target target) throws Throwable {
            return new Usage(
                    liveHeapBytes(),
                    ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                            .mapToLong(BufferPoolMXBean::getMemoryUsed)
                            .sum(),
                    target == Target.GPU ? deviceBytes() : 0);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void createSolveCloseCyclesLeakNothing(Target target) throws Throwable {
        // Opening a stream takes far longer than a solve.
        int perContext = target == Target.GPU ? 100 : 1;
        run(target, 1000, perContext);
        Usage before = Usage.now(target);
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        run(target, CYCLES, perContext);
        Usage after = Usage.now(target);
        assertThat(after.heap - before.heap).as("heap").isLessThan(SLACK_BYTES);
        assertThat(after.direct - before.direct).as("native").isLessThan(SLACK_BYTES);
        assertThat(after.device - before.device).as("device").isLessThan(SLACK_BYTES);
        // Closing a context tells its threads to end, but does not wait.
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread instanceof ForkJoinWorkerThread worker
                    && !threads.contains(thread)
                    && worker.getPool().isShutdown()) {
                thread.join(Duration.ofSeconds(20));
            }
        }
        assertThat(Thread.getAllStackTraces().size()).as("threads").isLessThan(threads.size() + 10);
    }

    private static void run(Target target, int cycles, int perContext) {
        for (int cycle = 0; cycle < cycles; cycle += perContext) {
            try (Context context = target.open()) {
                for (int i = 0; i < perContext; i++) {
                    solve(context, (cycle + i) % 10 == 0);
                }
                if (cycle % 200 == 0) {
                    // Large enough to start threads, and left for the context to free.
                    ContextTest.swap(context, context.allocate(FLOAT64, 100_000), context.allocate(FLOAT64, 100_000));
                }
            }
        }
    }

    private static void solve(Context context, boolean sparse) {
        try (Buffer<Float64> x = context.copyOf(new double[] {6, 9});
                Buffer<Float64> diagonals = context.copyOf(new double[] {1, 1, 4, 4})) {
            if (sparse) {
                try (SparseLu<Float64> lu = SparseLu.factor(context, MATRIX, ANALYSIS)) {
                    lu.solveInPlace(x);
                }
            } else {
                try (BandedFactors<Float64> factors = Tridiagonal.batch(
                                context, Layout.vector(2), diagonals, diagonals.slice(2, 2), diagonals)
                        .factor()) {
                    factors.solveInPlace(x);
                }
            }
            assertArrayEquals(new double[] {1, 2}, x.toDoubleArray(), 1e-15);
        }
    }

    /**
     * Sums the objects that survive a collection. The heap's own figure also counts each thread's allocation buffer and
     * the gaps that the collector fills in, which vary by megabytes.
     */
    private static long liveHeapBytes() throws JMException {
        String histogram = (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "gcClassHistogram",
                        new Object[] {null},
                        new String[] {String[].class.getName()});
        long bytes = histogram
                .lines()
                .map(line -> line.trim().split("\\s+"))
                .filter(row -> row[0].endsWith(":") && !row[3].contains("jdk.internal.vm.Filler"))
                .mapToLong(row -> Long.parseLong(row[2]))
                .sum();
        assertThat(bytes).isPositive();
        return bytes;
    }

    private static long deviceBytes() throws Throwable {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment free = arena.allocate(JAVA_LONG);
            MemorySegment total = arena.allocate(JAVA_LONG);
            int result = (int) Linker.nativeLinker()
                    .downcallHandle(
                            SymbolLookup.libraryLookup("libcuda.so.1", arena).findOrThrow("cuMemGetInfo_v2"),
                            FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS))
                    .invokeExact(free, total);
            assertThat(result).isZero();
            return total.get(JAVA_LONG, 0) - free.get(JAVA_LONG, 0);
        }
    }
}
