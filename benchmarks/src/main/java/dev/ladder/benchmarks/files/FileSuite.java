package dev.ladder.benchmarks.files;

import com.sun.management.ThreadMXBean;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.io.MatrixMarket;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** The Matrix Market reader's speed, and how its time and memory grow with the number of entries. */
public final class FileSuite implements Suite {
    private static final int ENTRIES_PER_COLUMN = 10;
    private static final int ROUNDS = 3;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private enum Order {
        SORTED,
        SHUFFLED
    }

    @Override
    public void run(Report report) throws IOException {
        StringBuilder table = new StringBuilder("""
                ### Reading Matrix Market

                One thread, warm, from the page cache; values have full precision. A shuffled file is sorted too.

                | File | Size | Time | Speed | Time per entry | Allocated per entry |
                |---|---|---|---|---|---|""");
        Path file = Files.createTempFile("ladder", ".mtx");
        try {
            for (Order order : Order.values()) {
                for (int millions : List.of(1, 3, 10)) {
                    String work = millions + " million entries, " + order.name().toLowerCase(Locale.ROOT);
                    if (report.wants(work)) {
                        table.append("\n| " + work + " | " + measure(file, millions * 1_000_000, order) + " |");
                    }
                }
            }
        } finally {
            Files.delete(file);
        }
        report.text(table.toString());
    }

    private static String measure(Path file, int entries, Order order) throws IOException {
        double sum = write(file, entries, order);
        double[] seconds = new double[ROUNDS];
        long allocated = 0;
        for (int round = -1; round < ROUNDS; round++) {
            long bytesBefore = THREADS.getCurrentThreadAllocatedBytes();
            long start = System.nanoTime();
            SparseMatrix<Float64> matrix = MatrixMarket.readSparse(file);
            seconds[Math.max(round, 0)] = (System.nanoTime() - start) * 1e-9;
            allocated = THREADS.getCurrentThreadAllocatedBytes() - bytesBefore;
            if (round < 0
                    && !(Math.abs(Arrays.stream(matrix.values().toDoubleArray()).sum() - sum) < 1e-6)) {
                throw new IllegalStateException("the entries read do not sum to " + sum);
            }
        }
        Arrays.sort(seconds);
        double median = seconds[ROUNDS / 2];
        double megabytes = Files.size(file) * 1e-6;
        return String.format(
                Locale.ROOT,
                "%.0f MB | %s | %.0f MB/s | %s | %d B",
                megabytes,
                Report.time(median),
                megabytes / median,
                Report.time(median / entries),
                allocated / entries);
    }

    /** Returns the sum of the entries written. */
    private static double write(Path file, int entries, Order order) throws IOException {
        SplittableRandom random = new SplittableRandom(entries);
        int n = entries / ENTRIES_PER_COLUMN;
        int band = n / ENTRIES_PER_COLUMN;
        int[] rows = new int[entries];
        int[] columns = new int[entries];
        for (int k = 0; k < entries; k++) {
            // The inside-out Fisher-Yates shuffle.
            int place = order == Order.SHUFFLED ? random.nextInt(k + 1) : k;
            rows[k] = rows[place];
            columns[k] = columns[place];
            rows[place] = k % ENTRIES_PER_COLUMN * band + random.nextInt(band);
            columns[place] = k / ENTRIES_PER_COLUMN;
        }
        double[] values = random.doubles(entries, -1, 1).toArray();
        MatrixMarket.write(file, SparseMatrix.of(SparsePattern.ofTriplets(n, n, rows, columns), values));
        return Arrays.stream(values).sum();
    }
}
