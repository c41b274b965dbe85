package dev.ladder.benchmarks.gpubanded;

import static dev.ladder.benchmarks.gpubanded.Work.Arrangement.AXIS_0;
import static dev.ladder.benchmarks.gpubanded.Work.Arrangement.AXIS_1;
import static dev.ladder.benchmarks.gpubanded.Work.Arrangement.AXIS_2;
import static dev.ladder.benchmarks.gpubanded.Work.Arrangement.COLUMNS;
import static dev.ladder.benchmarks.gpubanded.Work.Arrangement.INTERLEAVED;
import static dev.ladder.benchmarks.gpubanded.Work.Arrangement.STRIDED;
import static dev.ladder.benchmarks.gpubanded.Work.Form.PENTADIAGONAL;
import static dev.ladder.benchmarks.gpubanded.Work.Form.PERIODIC;
import static dev.ladder.benchmarks.gpubanded.Work.Form.TRIDIAGONAL;
import static dev.ladder.benchmarks.gpubanded.Work.Matrix.DOMINANT;
import static dev.ladder.benchmarks.gpubanded.Work.Matrix.RANDOM;
import static dev.ladder.benchmarks.gpubanded.Work.Matrix.UNPIVOTED;

import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Card;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.ArrayList;
import java.util.List;

/** Tridiagonal and pentadiagonal solves with the data on the card, against cuSPARSE and the memory floor. */
public final class GpuBandedSuite implements Suite {
    private static final int UNKNOWNS = 1 << 25;
    private static final int LONG_ORDER = 1 << 24;
    private static final int CUBE_EDGE = 256;

    @Override
    public void run(Report report) {
        try (Card card = new Card();
                Cusparse cusparse = new Cusparse(card)) {
            report.table("GPU banded", card + "; double, data resident, whole calls by the wall clock.");
            for (Work work : inDouble()) {
                row(report, card, cusparse, work, ElementType.FLOAT64);
            }
            report.table("GPU banded, other types", card + "; data resident, whole calls by the wall clock.");
            for (ElementType<? extends Scalar> type : Samples.TYPES.subList(1, Samples.TYPES.size())) {
                for (Work work : inOtherTypes()) {
                    // A few of so many random matrices are singular to single precision, and are refused.
                    if (work.matrix() != RANDOM || !type.isSinglePrecision()) {
                        row(report, card, cusparse, work, type);
                    }
                }
            }
            GpuSteps.run(report, card);
            Crossover.run(report, card.context());
        }
    }

    private static List<Work> inDouble() {
        List<Work> rows = new ArrayList<>(List.of(
                new Work(TRIDIAGONAL, COLUMNS, UNPIVOTED, 512, 512),
                new Work(TRIDIAGONAL, COLUMNS, UNPIVOTED, 512, 65_536),
                new Work(TRIDIAGONAL, COLUMNS, UNPIVOTED, 8192, 4096),
                new Work(TRIDIAGONAL, COLUMNS, UNPIVOTED, LONG_ORDER, 1),
                new Work(TRIDIAGONAL, COLUMNS, DOMINANT, LONG_ORDER, 1),
                new Work(TRIDIAGONAL, COLUMNS, RANDOM, LONG_ORDER, 1)));
        rows.addAll(batches(TRIDIAGONAL, STRIDED, UNPIVOTED));
        rows.addAll(batches(TRIDIAGONAL, INTERLEAVED, UNPIVOTED));
        rows.addAll(batches(TRIDIAGONAL, INTERLEAVED, RANDOM));
        rows.addAll(batches(PENTADIAGONAL, INTERLEAVED, RANDOM));
        rows.add(batch(PENTADIAGONAL, INTERLEAVED, UNPIVOTED, 512));
        rows.add(new Work(PENTADIAGONAL, COLUMNS, RANDOM, LONG_ORDER, 1));
        for (Work work : usualCalls()) {
            rows.add(work);
            rows.add(work.withoutStatus());
        }
        return rows;
    }

    private static List<Work> usualCalls() {
        List<Work> rows = new ArrayList<>(List.of(
                batch(TRIDIAGONAL, STRIDED, DOMINANT, 512),
                batch(TRIDIAGONAL, INTERLEAVED, DOMINANT, 512),
                batch(TRIDIAGONAL, STRIDED, RANDOM, 512),
                batch(PERIODIC, STRIDED, DOMINANT, 512),
                new Work(TRIDIAGONAL, COLUMNS, RANDOM, 512, 4096)));
        for (Work.Form form : List.of(TRIDIAGONAL, PERIODIC)) {
            for (Work.Arrangement axis : List.of(AXIS_0, AXIS_1, AXIS_2)) {
                rows.add(new Work(form, axis, DOMINANT, CUBE_EDGE, CUBE_EDGE * CUBE_EDGE));
            }
        }
        return rows;
    }

    private static List<Work> inOtherTypes() {
        return List.of(
                new Work(TRIDIAGONAL, COLUMNS, UNPIVOTED, 512, 512),
                new Work(TRIDIAGONAL, COLUMNS, UNPIVOTED, LONG_ORDER, 1),
                batch(TRIDIAGONAL, STRIDED, UNPIVOTED, 512),
                batch(TRIDIAGONAL, INTERLEAVED, UNPIVOTED, 512),
                batch(TRIDIAGONAL, INTERLEAVED, RANDOM, 512),
                batch(PENTADIAGONAL, INTERLEAVED, RANDOM, 512));
    }

    private static List<Work> batches(Work.Form form, Work.Arrangement arrangement, Work.Matrix matrix) {
        return List.of(
                batch(form, arrangement, matrix, 64),
                batch(form, arrangement, matrix, 512),
                batch(form, arrangement, matrix, 8192));
    }

    private static Work batch(Work.Form form, Work.Arrangement arrangement, Work.Matrix matrix, int order) {
        return new Work(form, arrangement, matrix, order, UNKNOWNS / order);
    }

    private static <T extends Scalar> void row(
            Report report, Card card, Cusparse cusparse, Work work, ElementType<T> type) {
        String name = type.equals(ElementType.FLOAT64) ? work.toString() : work + ", " + type;
        if (!report.wants(name)) {
            return;
        }
        try (DeviceBatch<T> batch = new DeviceBatch<>(card, work, type)) {
            List<Candidate> candidates = new ArrayList<>(List.of(batch.ladder()));
            candidates.addAll(cusparse.peers(batch));
            report.row(name, card.race(candidates), card.floorSeconds(work.leastElements() * type.bytes()));
        }
    }
}
