package dev.ladder.benchmarks.banded;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.banded.GeneralBand;
import dev.ladder.benchmarks.harness.Blas;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Factor and solve of wider bands on one thread, against LAPACK's drivers. */
public final class WideBandSuite implements Suite {
    private enum Kind {
        DOMINANT,
        /** Fejér's kernel plus a little on the diagonal, which is far from dominant. */
        DEFINITE,
        RANDOM
    }

    /** A batch in the storage of dpbsv if it is definite, and else in that of dgbsv. */
    private record Bands(Kind kind, int width, int order, int count) {
        boolean isDefinite() {
            return kind == Kind.DEFINITE;
        }

        int above() {
            return isDefinite() ? 0 : width;
        }

        int rows() {
            return isDefinite() ? width + 1 : 3 * width + 1;
        }

        int mainRow() {
            return rows() - 1 - width;
        }

        double[] storage() {
            Random random = new Random(width);
            double[] entries = new double[rows() * order * count];
            for (int k = 0; k < entries.length; k++) {
                int distance = k % rows() - mainRow();
                double noise = random.nextDouble(-1, 1);
                entries[k] = switch (kind) {
                    case DOMINANT -> distance == 0 ? 2 * width + 2 + noise : noise;
                    case DEFINITE -> distance == 0 ? 1.2 + noise / 10 : 1 - distance / (width + 1.0);
                    case RANDOM -> noise;
                };
            }
            return entries;
        }

        List<Operand<Float64>> diagonals(double[] storage) {
            List<Operand<Float64>> diagonals = new ArrayList<>();
            for (int offset = -width; offset <= above(); offset++) {
                int length = order - Math.abs(offset);
                double[] entries = new double[length * count];
                for (int k = 0; k < entries.length; k++) {
                    int column = k / length * order + k % length + Math.max(offset, 0);
                    entries[k] = storage[column * rows() + mainRow() - offset];
                }
                diagonals.add(Buffer.wrap(entries).as(Layout.strided(length, count)));
            }
            return diagonals;
        }
    }

    @Override
    public void run(Report report) {
        report.table(
                "Wider bands",
                "One thread, float64, default options; time per row. A batch has strided systems of order 500, and one"
                        + " system has order 5000. Ladder reads diagonals, or the same band storage as LAPACK.");
        for (Kind kind : Kind.values()) {
            for (int width : new int[] {3, 8, 32}) {
                for (Bands bands :
                        List.of(new Bands(kind, width, 500, 1024 / width & -16), new Bands(kind, width, 5000, 1))) {
                    String work = "Half-bandwidth " + width + ", " + kind.name().toLowerCase(Locale.ROOT) + ", "
                            + (bands.count() == 1 ? "one system" : "batch of " + bands.count());
                    if (report.wants(work)) {
                        measure(report, work, bands);
                    }
                }
            }
        }
    }

    private static void measure(Report report, String work, Bands bands) {
        int rows = bands.order() * bands.count();
        double[] entries = bands.storage();
        Buffer<Float64> storage = Buffer.wrap(entries);
        Buffer<Float64> b = Buffer.wrap(new Random(1).doubles(rows, -1, 1).toArray());
        try (Arena arena = Arena.ofConfined();
                Context context = Context.cpu(1);
                BatchStatus status = context.newStatus(bands.count())) {
            Layout layout = Layout.matrix(bands.rows(), bands.order())
                    .batched(bands.count(), (long) bands.rows() * bands.order());
            List<Candidate> candidates = new ArrayList<>();
            List<Buffer<Float64>> solutions = new ArrayList<>();
            for (GeneralBand<Float64> given : List.of(
                    GeneralBand.of(context, bands.width(), bands.diagonals(entries)),
                    GeneralBand.ofLapack(context, bands.width(), bands.above(), storage.as(layout)))) {
                GeneralBand<Float64> a = bands.isDefinite() ? given.positiveDefinite() : given;
                Buffer<Float64> x = context.copyOf(b);
                solutions.add(x);
                candidates.add(new Candidate("Ladder", () -> x.copyFrom(b), () -> a.solveInPlace(x, status)));
            }
            for (NativeLibrary library : Blas.all()) {
                Buffer<Float64> factors = Samples.nativeCopy(arena, storage);
                Buffer<Float64> x = Samples.nativeCopy(arena, b);
                solutions.add(x);
                Runnable reset = () -> {
                    factors.copyFrom(storage);
                    x.copyFrom(b);
                };
                candidates.add(new Candidate(
                        library.name() + (bands.isDefinite() ? " dpbsv" : " dgbsv"),
                        reset,
                        loop(library, arena, bands, factors, x)));
            }
            List<Timing> timings = Race.run(candidates).stream()
                    .map(timing -> timing.per(rows))
                    .toList();
            solutions.forEach(
                    x -> Samples.requireClose(work, x, solutions.getLast(), bands.kind() == Kind.RANDOM ? 1e8 : 1e4));
            for (int input = 0; input < 2; input++) {
                List<Timing> row = new ArrayList<>(timings.subList(2, timings.size()));
                row.addFirst(timings.get(input));
                report.row(work + (input == 0 ? ", diagonals" : ", band storage"), row);
            }
        }
    }

    private static Runnable loop(
            NativeLibrary library, Arena arena, Bands bands, Buffer<Float64> factors, Buffer<Float64> x) {
        String name = bands.isDefinite() ? "dpbsv_" : "dgbsv_";
        NativeLibrary.Function driver = library.function(name, 10);
        long order = arena.allocateFrom(JAVA_INT, bands.order()).address();
        long width = arena.allocateFrom(JAVA_INT, bands.width()).address();
        long rows = arena.allocateFrom(JAVA_INT, bands.rows()).address();
        long one = arena.allocateFrom(JAVA_INT, 1).address();
        long lower = arena.allocateFrom("L").address();
        long pivots = arena.allocate(JAVA_INT, bands.order()).address();
        var info = arena.allocate(JAVA_INT);
        return () -> {
            for (long member = 0; member < bands.count(); member++) {
                long skipped = member * bands.order() * Double.BYTES;
                long a = factors.segment().address() + skipped * bands.rows();
                long b = x.segment().address() + skipped;
                if (bands.isDefinite()) {
                    driver.call(lower, order, width, one, a, rows, b, order, info.address(), 1);
                } else {
                    driver.call(order, width, width, one, a, rows, pivots, b, order, info.address());
                }
                NativeLibrary.require(name, info.get(JAVA_INT, 0));
            }
        };
    }
}
