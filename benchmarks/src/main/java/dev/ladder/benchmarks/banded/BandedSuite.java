package dev.ladder.benchmarks.banded;

import dev.ladder.Context;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.benchmarks.harness.Blas;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.HostFloor;
import dev.ladder.benchmarks.harness.MissingException;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Banded solves on one thread against MKL and OpenBLAS. Double runs at full size, and the other types so much
 * smaller that the memory floor does not apply.
 */
public final class BandedSuite implements Suite {
    private static final int ORDER = 512;
    private static final double TOLERANCE = 32;

    @Override
    public void run(Report report) {
        if (Blas.all().isEmpty()) {
            throw new MissingException("neither MKL nor OpenBLAS was found; see LADDER_PEERS");
        }
        SmallCall.run(report);
        FactoredCall.run(report);
        report.table(
                "Banded systems",
                "One thread; time per unknown; batches have order " + ORDER + ". The floor's copy runs in turn too.");
        try (Context context = Context.cpu(1)) {
            // Last comes double, so that it is timed with all four types in the JVM.
            for (ElementType<? extends Scalar> type : Samples.TYPES.reversed()) {
                new Rows<>(report, context, type).run();
            }
            PeriodicRows.run(report, context, ORDER);
        }
    }

    private record Rows<T extends Scalar>(Report report, Context context, ElementType<T> type) {
        void run() {
            int shrink = type.equals(ElementType.FLOAT64) ? 1 : 16;
            single(
                    "Unpivoted, 512 right-hand sides",
                    BandedMatrix::withoutPivoting,
                    List.of("gtsv", "dtsvb"),
                    () -> Workload.of(type, 3, ORDER, 1, 512));
            single(
                    "Pivoted, 512 right-hand sides",
                    UnaryOperator.identity(),
                    List.of("gtsv"),
                    () -> Workload.of(type, 3, ORDER, 1, 512));
            batches(16384 / shrink);
            single(
                    "Not dominant, " + 4096 / shrink + " systems, strided",
                    UnaryOperator.identity(),
                    List.of("gtsv"),
                    () -> Workload.needingExchanges(type, ORDER, 4096 / shrink));
            int log = shrink == 1 ? 24 : 19;
            single(
                    "One system of 2^" + log,
                    UnaryOperator.identity(),
                    List.of("gtsv"),
                    () -> Workload.of(type, 3, 1 << log, 1, 1));
            int count = 2048 / shrink;
            single(
                    "Pentadiagonal, " + count + " systems, strided",
                    UnaryOperator.identity(),
                    List.of("gbsv"),
                    () -> Workload.of(type, 5, ORDER, count, 1));
        }

        private void single(
                String name, UnaryOperator<BandedMatrix<T>> view, List<String> routines, Supplier<Workload<T>> maker) {
            if (!report.wants(name + ", " + type)) {
                return;
            }
            Workload<T> work = maker.get();
            try (LapackPeers<T> peers = new LapackPeers<>(work)) {
                Workload.Entry<T> ours = work.strided(context, view);
                List<Candidate> candidates = new ArrayList<>(List.of(ours.candidate()));
                for (String routine : routines) {
                    for (Candidate peer : peers.candidates(routine)) {
                        Samples.requireClose(name, ours.answer(), peers.answer(peer), TOLERANCE);
                        candidates.add(peer);
                    }
                }
                HostFloor.Raced raced = HostFloor.race(candidates);
                row(name, work, raced.timings(), raced.floor());
            }
        }

        /** One race gives four rows. The peers always have their systems one after another. */
        private void batches(int count) {
            List<String> names = Stream.of("Unpivoted", "Pivoted")
                    .flatMap(kind -> Stream.of("strided", "interleaved")
                            .map(layout -> kind + ", " + count + " systems, " + layout))
                    .toList();
            if (names.stream().noneMatch(name -> report.wants(name + ", " + type))) {
                return;
            }
            Workload<T> interleaved = Workload.of(type, 3, ORDER, count, 1);
            Workload<T> work = interleaved.deinterleaved();
            List<Workload.Entry<T>> ours = List.of(
                    work.strided(context, BandedMatrix::withoutPivoting),
                    interleaved.interleaved(context, BandedMatrix::withoutPivoting),
                    work.strided(context, UnaryOperator.identity()),
                    interleaved.interleaved(context, UnaryOperator.identity()));
            try (LapackPeers<T> peers = new LapackPeers<>(work)) {
                List<Candidate> pivoting = peers.candidates("gtsv");
                Buffer<T> expected = peers.answer(pivoting.getFirst());
                List<Candidate> candidates = new ArrayList<>();
                for (int k = 0; k < ours.size(); k++) {
                    Buffer<T> x = ours.get(k).answer();
                    Samples.requireClose(names.get(k), k % 2 == 0 ? x : work.deinterleave(x), expected, TOLERANCE);
                    candidates.add(ours.get(k).candidate());
                }
                candidates.addAll(pivoting);
                candidates.addAll(peers.candidates("dtsvb"));
                HostFloor.Raced raced = HostFloor.race(candidates);
                List<Timing> timings = raced.timings();
                for (int k = 0; k < ours.size(); k++) {
                    List<Timing> against =
                            timings.subList(ours.size(), k < 2 ? timings.size() : ours.size() + pivoting.size());
                    row(
                            names.get(k),
                            work,
                            Stream.concat(Stream.of(timings.get(k)), against.stream())
                                    .toList(),
                            raced.floor());
                }
            }
        }

        private void row(String name, Workload<T> work, List<Timing> timings, HostFloor floor) {
            double unknowns = (double) work.b().length();
            report.row(
                    name + ", " + type,
                    timings.stream().map(timing -> timing.per(unknowns)).toList(),
                    type.equals(ElementType.FLOAT64) ? floor.seconds(work.bytes()) / unknowns : Double.NaN);
        }
    }
}
