package dev.ladder.benchmarks.gpusparse;

import static dev.ladder.data.ElementType.COMPLEX128;
import static dev.ladder.data.ElementType.FLOAT32;
import static dev.ladder.data.ElementType.FLOAT64;

import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Card;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.data.Float64;
import dev.ladder.data.Scalar;
import dev.ladder.sparse.SparseOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Refactorization and solves on resident data against NVIDIA's libraries; then, with transfers, against the CPU. */
public final class GpuSparseSuite implements Suite {
    private static final List<String> LOW_FILL = List.of("jac_1354pegase_1", "add20", "jac_9241pegase_1");
    private static final int BATCH = 512;
    private static final SparseOptions UNREFINED = SparseOptions.defaults().withRefinement(false);

    @Override
    public void run(Report report) throws IOException {
        try (Card card = new Card()) {
            Optional<NativeLibrary> cudss = NativeLibrary.find("cuDSS", "libcudss.so.0");
            report.table(
                    "GPU sparse refactorization",
                    card + ". Times are per matrix. Ladder's refactorizations include its guard and the wait for the"
                            + " verdicts; no solve refines." + (cudss.isEmpty() ? " cuDSS was not found." : ""));
            Races races = new Races(report, card, cudss);
            List<Problem<Float64>> lowFill = new ArrayList<>();
            for (String name : LOW_FILL) {
                lowFill.add(Problem.general(name, FLOAT64));
                races.race(lowFill.getLast(), 1, batch -> List.of(new CusolverRf(card, batch)));
                races.race(lowFill.getLast(), BATCH);
            }
            for (Problem<?> other : List.of(
                    Problem.general(LOW_FILL.getLast(), FLOAT32), Problem.general(LOW_FILL.getLast(), COMPLEX128))) {
                races.race(other, 1);
                races.race(other, BATCH);
            }
            races.race(Problem.positiveDefinite("bcsstk16"), 1);
            races.race(Problem.general("wang4", FLOAT64), 1);
            Crossover.print(
                    report,
                    card.context(),
                    List.of(
                            Map.entry(Problem.general("494_bus", FLOAT64), 16),
                            Map.entry(lowFill.getFirst(), BATCH),
                            Map.entry(lowFill.getLast(), 64)));
        }
    }

    private record Races(Report report, Card card, Optional<NativeLibrary> cudss) {
        <T extends Scalar> void race(Problem<T> problem, int count) {
            race(problem, count, _ -> List.of());
        }

        <T extends Scalar> void race(Problem<T> problem, int count, Function<Batch<T>, List<Contender<T>>> otherPeers) {
            String work = problem.describe(count);
            if (!report.wants("refactor " + work) && !report.wants("solve " + work)) {
                return;
            }
            List<Contender<T>> all = new ArrayList<>();
            try (Batch<T> batch = Batch.of(card.context(), problem, count)) {
                all.add(new Ladder<>(batch, UNREFINED));
                cudss.ifPresent(library -> all.add(new Cudss<>(card, library, batch)));
                all.addAll(otherPeers.apply(batch));
                row(
                        "refactor " + work,
                        count,
                        all.stream().map(Contender::refactoring).toList());
                row("solve " + work, count, all.stream().map(Contender::solving).toList());
                all.forEach(contender -> problem.verify(contender.name(), contender.solutions()));
            } finally {
                all.forEach(Contender::close);
            }
        }

        private void row(String work, int count, List<Candidate> candidates) {
            report.row(
                    work,
                    card.race(candidates).stream()
                            .map(timing -> timing.per(count))
                            .toList());
        }
    }
}
