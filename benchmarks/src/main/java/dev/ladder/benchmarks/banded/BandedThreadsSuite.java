package dev.ladder.benchmarks.banded;

import dev.ladder.Context;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.HostFloor;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Banded solves in double on all threads against one. It needs no peers. */
public final class BandedThreadsSuite implements Suite {
    private static final ElementType<Float64> TYPE = ElementType.FLOAT64;

    private record Row(String name, boolean interleaved, Supplier<Workload<Float64>> work) {}

    private static final List<Row> ROWS = List.of(
            new Row("16384 systems of 512, strided", false, () -> Workload.of(TYPE, 3, 512, 16384, 1)),
            new Row("16384 systems of 512, interleaved", true, () -> Workload.of(TYPE, 3, 512, 16384, 1)),
            new Row("16384 right-hand sides of 512", false, () -> Workload.of(TYPE, 3, 512, 1, 16384)),
            new Row("One system of 2^24", false, () -> Workload.of(TYPE, 3, 1 << 24, 1, 1)),
            new Row("Pentadiagonal, 16384 systems of 512", false, () -> Workload.of(TYPE, 5, 512, 16384, 1)),
            new Row("1 system of 2^20", false, () -> Workload.of(TYPE, 3, 1 << 20, 1, 1)),
            new Row("64 systems of 4096", false, () -> Workload.of(TYPE, 3, 4096, 64, 1)),
            new Row("1000 systems of 200", false, () -> Workload.of(TYPE, 3, 200, 1000, 1)),
            new Row("2^17 systems of 8", false, () -> Workload.of(TYPE, 3, 8, 1 << 17, 1)));

    @Override
    public void run(Report report) {
        HostFloor floor = HostFloor.measure();
        int threads = Runtime.getRuntime().availableProcessors();
        report.table(
                "Banded systems on " + threads + " threads",
                "Pivoted, float64; time per unknown; the floor is one thread's, from " + floor + ".");
        try (Context one = Context.cpu(1);
                Context all = Context.cpu(threads)) {
            for (Row row : ROWS) {
                if (report.wants(row.name())) {
                    Workload<Float64> work = row.work().get();
                    Workload.Entry<Float64> many = entry(row, work, all);
                    Workload.Entry<Float64> single = entry(row, work, one);
                    Samples.requireClose(row.name(), many.answer(), single.answer(), 0);
                    Candidate alone = new Candidate(
                            "one thread",
                            single.candidate().reset(),
                            single.candidate().call());
                    double unknowns = (double) work.b().length();
                    List<Timing> timings = Race.run(List.of(many.candidate(), alone));
                    report.row(
                            row.name(),
                            timings.stream().map(timing -> timing.per(unknowns)).toList(),
                            floor.seconds(work.bytes()) / unknowns);
                }
            }
        }
    }

    private static Workload.Entry<Float64> entry(Row row, Workload<Float64> work, Context context) {
        return row.interleaved()
                ? work.interleaved(context, UnaryOperator.identity())
                : work.strided(context, UnaryOperator.identity());
    }
}
