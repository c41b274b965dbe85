package dev.ladder.benchmarks.sparse;

import dev.ladder.benchmarks.harness.Report;
import dev.ladder.data.Float64;
import dev.ladder.sparse.SparseLu;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The fill of a factorization, and the heap that it keeps once it has refactored and solved. */
final class Footprint {
    static final String HEADING = """
            ### Sparse fill and memory

            Retained memory includes the analysis and all work space. The factors' own is 12 bytes an entry.

            | Matrix | Entries | KLU's | Ratio | Retained | 3x the factors' own + 2 MB |
            |---|---|---|---|---|---|
            """;

    private static final int COPIES = 4;
    private static final double MEGABYTE = 1 << 20;

    private Footprint() {}

    static String row(Problem problem, long peerEntries) {
        long entries = used(problem).factorEntries();
        List<SparseLu<Float64>> kept = new ArrayList<>();
        long before = heapInUse();
        for (int copy = 0; copy < COPIES; copy++) {
            kept.add(used(problem));
        }
        double retained = (heapInUse() - before) / MEGABYTE / COPIES;
        kept.forEach(SparseLu::close);
        return String.format(
                Locale.ROOT,
                "| %s | %,d | %,d | %s | %.1f MB | %.1f MB |\n",
                problem.name(),
                entries,
                peerEntries,
                Report.ratio((double) entries / peerEntries),
                retained,
                3.0 * entries * (Double.BYTES + Integer.BYTES) / MEGABYTE + 2);
    }

    private static SparseLu<Float64> used(Problem problem) {
        SparseLu<Float64> lu = SparseLu.factor(problem.matrix());
        for (int step = 0; step < 3; step++) {
            lu.refactor(problem.values());
        }
        lu.solveInPlace(problem.b().clone());
        return lu;
    }

    /** The collector's own figure leaves out allocation buffers handed out since. */
    private static long heapInUse() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
