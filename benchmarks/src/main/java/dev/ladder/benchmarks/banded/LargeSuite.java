package dev.ladder.benchmarks.banded;

import com.sun.management.OperatingSystemMXBean;
import dev.ladder.Context;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.benchmarks.harness.MissingException;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;

/** Checks a batch of over 2^31 elements in native memory, which takes 9 GB. All members share one matrix. */
public final class LargeSuite implements Suite {
    private static final int ORDER = 512;
    private static final int COUNT = (1 << 22) + 1001;
    private static final long ELEMENTS = (long) ORDER * COUNT;
    /** The right-hand sides repeat with a period that divides no power of two, so a wrapped index shows. */
    private static final int PERIOD = 1021;

    @Override
    public void run(Report report) {
        report.table("A batch of over 2^31 elements", "float32, all threads; time per unknown, in one cold call.");
        try (Arena arena = Arena.ofShared();
                Context context = Context.cpu()) {
            MemorySegment x = allocate(arena);
            Layout shared = Layout.vector(ORDER).batched(COUNT, 0);
            Operand<Float32> sides =
                    Samples.of(ElementType.FLOAT32, ORDER, _ -> -1).as(shared);
            Operand<Float32> diagonal =
                    Samples.of(ElementType.FLOAT32, ORDER, _ -> 3).as(shared);
            Tridiagonal<Float32> matrix = Tridiagonal.of(context, sides, diagonal, sides);
            for (Layout layout : List.of(Layout.strided(ORDER, COUNT), Layout.interleaved(ORDER, COUNT))) {
                String name = ELEMENTS + " elements, " + (layout.increment() == 1 ? "strided" : "interleaved");
                if (report.wants(name)) {
                    // The stencil (-1, 3, -1) takes a constant s to (2s, s, ..., s, 2s).
                    forEachEntry(
                            layout,
                            (at, row, s) ->
                                    x.setAtIndex(ValueLayout.JAVA_FLOAT, at, row % (ORDER - 1) == 0 ? 2 * s : s));
                    Operand<Float32> operand =
                            Buffer.wrap(ElementType.FLOAT32, x).as(layout);
                    double seconds = Race.wallSeconds(() -> matrix.solveInPlace(operand));
                    forEachEntry(layout, (at, _, s) -> require(at, x.getAtIndex(ValueLayout.JAVA_FLOAT, at), s));
                    report.row(name, List.of(new Timing("Ladder", seconds / ELEMENTS)));
                }
            }
        }
    }

    private static MemorySegment allocate(Arena arena) {
        OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        if (system.getTotalMemorySize() < 2 * ELEMENTS * Float.BYTES) {
            throw new MissingException("it takes 9 GB, over half of this machine's memory");
        }
        return arena.allocate(ValueLayout.JAVA_FLOAT, ELEMENTS);
    }

    private interface Visitor {
        void visit(long at, int row, float solution);
    }

    /** Visits the entries in the order of memory. */
    private static void forEachEntry(Layout layout, Visitor visitor) {
        boolean strided = layout.increment() == 1;
        int inner = strided ? ORDER : COUNT;
        IntStream.range(0, strided ? COUNT : ORDER).parallel().forEach(slow -> {
            for (int fast = 0; fast < inner; fast++) {
                visitor.visit((long) slow * inner + fast, strided ? fast : slow, 1 + (strided ? slow : fast) % PERIOD);
            }
        });
    }

    private static void require(long at, float got, float expected) {
        if (!(Math.abs(got - expected) <= 8 * ElementType.FLOAT32.epsilon() * expected)) {
            throw new IllegalStateException("element " + at + " is " + got + ", not " + expected);
        }
    }
}
