package dev.ladder.benchmarks.sparse;

import dev.ladder.Context;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Sparse LU on the low-fill matrices, against KLU. */
public final class SparseSuite implements Suite {
    static final double REFINED = 1e-14;
    static final double UNREFINED = 1e-8;

    private static final String ONE_THREAD = "Double precision, one thread, guard on. ";
    private static final String STEP =
            "Refactor and solve with default options, and every value changed in every step.";
    private static final String CHECKED = ONE_THREAD + "KLU does not check.";
    private static final int MANY_COLUMNS = 32;
    private static final long WARM_UP_NANOS = 1_500_000_000L;

    private static final int PREPARING_CALLS = 32;
    private static final long PREPARING_NANOS = 1_500_000_000L;

    private final Map<String, Problem> problems = new HashMap<>();

    /** Times Ladder, which comes first, and its peers on one matrix. */
    private interface Contest {
        List<Timing> run(Problem problem, Klu klu);
    }

    @Override
    public void run(Report report) throws IOException {
        useEveryType();
        table(report, "step", "Sparse Newton step", ONE_THREAD + STEP, SparseSuite::step);
        table(
                report,
                Problem.SMALL,
                "small step",
                "Sparse Newton step, small matrices",
                ONE_THREAD + STEP,
                SparseSuite::step);
        table(
                report,
                "batch step",
                "Sparse Newton step in a batch",
                ONE_THREAD + STEP + " Per matrix, in a batch of " + Batch.COUNT + "; KLU repeats two, in cache.",
                SparseSuite::batchStep);
        table(
                report,
                "checked 32",
                "Sparse solve, 32 columns, checked",
                CHECKED,
                solve(SparseOptions.defaults(), MANY_COLUMNS, Transpose.NONE));
        table(
                report,
                "checked transpose",
                "Sparse transposed solve, checked",
                CHECKED,
                solve(SparseOptions.defaults(), 1, Transpose.TRANSPOSE));
        table(
                report,
                "shared step",
                "Sparse Newton step on threads",
                STEP + " One matrix, on " + Runtime.getRuntime().availableProcessors() + " threads.",
                (problem, _) -> sharedStep(problem));
        table(
                report,
                "noisy step",
                "Sparse Newton step, with noise",
                ONE_THREAD
                        + "The noise moves the pivots of most matrices, so that they are probed for singularity in each step.",
                (problem, klu) -> step(problem, klu, new Steps(problem, problem::disturbed)));
        table(
                report,
                "refactor",
                "Sparse refactor",
                ONE_THREAD + "Against default klu_refactor.",
                SparseSuite::refactor);
        table(
                report,
                "batch",
                "Sparse batch",
                ONE_THREAD + "Per matrix, in a batch of " + Batch.COUNT + "; KLU repeats one matrix, in cache.",
                SparseSuite::batch);
        table(report, "solve 1", "Sparse solve", ONE_THREAD + "No refinement.", solve(1, Transpose.NONE));
        table(
                report,
                "solve 32",
                "Sparse solve, 32 columns",
                ONE_THREAD + "No refinement.",
                solve(MANY_COLUMNS, Transpose.NONE));
        table(
                report,
                "transposed",
                "Sparse transposed solve",
                ONE_THREAD + "No refinement.",
                solve(1, Transpose.TRANSPOSE));
        table(
                report,
                "refined",
                "Sparse solve with refinement",
                CHECKED,
                solve(SparseOptions.defaults(), 1, Transpose.NONE));
        table(report, "first", "Sparse analysis and first factorization", ONE_THREAD + "Warm.", SparseSuite::first);
        table(
                report,
                "threads",
                "Sparse batch on threads",
                "Per matrix, on " + Runtime.getRuntime().availableProcessors() + " threads.",
                (problem, _) -> threads(problem));
        sizes(report);
    }

    /** Shared code must be timed as it runs once all four types have passed through it. */
    private static void useEveryType() {
        SparsePattern full = SparsePattern.ofCsc(2, 2, new int[] {0, 2, 4}, new int[] {0, 1, 0, 1});
        Samples.TYPES.forEach(type -> use(full, type));
    }

    private static <T extends Scalar> void use(SparsePattern pattern, ElementType<T> type) {
        Buffer<T> values = Samples.of(type, pattern.entries(), k -> 1.0 / (1 + k));
        try (SparseLu<T> lu = SparseLu.factor(SparseMatrix.of(pattern, values))) {
            for (int round = 0; round < 1000; round++) {
                lu.refactor(values);
                lu.solveInPlace(Samples.of(type, pattern.rows(), k -> k));
            }
        }
    }

    private void table(Report report, String work, String title, String conditions, Contest contest)
            throws IOException {
        table(report, Problem.LOW_FILL, work, title, conditions, contest);
    }

    private void table(Report report, List<String> names, String work, String title, String conditions, Contest contest)
            throws IOException {
        report.table(title, conditions);
        boolean cold = true;
        for (String name : names) {
            if (report.wants(work + ", " + name)) {
                try (Klu klu = new Klu(problem(name))) {
                    // One long compilation looks like an idle compiler, so a race alone may start too soon.
                    for (long start = System.nanoTime(); cold; cold = System.nanoTime() - start < WARM_UP_NANOS) {
                        contest.run(problem(name), klu);
                    }
                    report.row(work + ", " + name, contest.run(problem(name), klu));
                }
            }
        }
        report.geometricMean();
    }

    private Problem problem(String name) throws IOException {
        if (!problems.containsKey(name)) {
            problems.put(name, Problem.read(name));
        }
        return Objects.requireNonNull(problems.get(name));
    }

    /** Repeats a call until Ladder has made whatever it makes for calls that are repeated often. */
    static void prepare(Runnable call) {
        long start = System.nanoTime();
        for (int calls = 0; calls < PREPARING_CALLS || System.nanoTime() - start < PREPARING_NANOS; calls++) {
            call.run();
        }
    }

    private static List<Timing> step(Problem problem, Klu klu) {
        return step(problem, klu, new Steps(problem, problem::changed));
    }

    private static List<Timing> step(Problem problem, Klu klu, Steps steps) {
        return perStep(steps, steps.of("Ladder", SparseLu.factor(problem.matrix())), steps.of(klu));
    }

    private static List<Timing> sharedStep(Problem problem) {
        Steps steps = new Steps(problem, problem::changed);
        try (Context all = Context.cpu()) {
            return perStep(
                    steps,
                    steps.of("Ladder", SparseLu.factor(all, problem.matrix())),
                    steps.of("one thread", SparseLu.factor(problem.matrix())));
        }
    }

    private static List<Timing> perStep(Steps steps, Candidate ours, Candidate theirs) {
        return Race.run(List.of(ours, theirs)).stream()
                .map(timing -> timing.per(steps.count))
                .toList();
    }

    private static List<Timing> batchStep(Problem problem, Klu klu) {
        Steps steps = new Steps(problem, problem::changed);
        try (Context one = Context.cpu(1);
                Batch batch = new Batch(one, problem)) {
            List<Timing> timings = Race.run(List.of(Candidate.of("Ladder", batch::step), steps.of(klu)));
            batch.check();
            return List.of(
                    timings.getFirst().per(Batch.COUNT), timings.getLast().per(steps.count));
        }
    }

    private static List<Timing> refactor(Problem problem, Klu klu) {
        SparseLu<Float64> lu = SparseLu.factor(problem.matrix());
        prepare(() -> lu.refactor(problem.values()));
        List<Timing> timings = Race.run(List.of(
                Candidate.of("Ladder", () -> lu.refactor(problem.values())), Candidate.of("KLU", klu::refactor)));
        problem.check("Ladder", lu.solve(problem.b()), REFINED);
        MemorySegment x = klu.copyOf(problem.b());
        klu.solve(x, 1, Transpose.NONE);
        problem.check("KLU", x.toArray(ValueLayout.JAVA_DOUBLE), UNREFINED);
        return timings;
    }

    private static List<Timing> batch(Problem problem, Klu klu) {
        try (Context one = Context.cpu(1);
                Batch batch = new Batch(one, problem)) {
            List<Timing> timings =
                    Race.run(List.of(Candidate.of("Ladder", batch::refactor), Candidate.of("KLU", klu::refactor)));
            batch.check();
            return List.of(timings.getFirst().per(Batch.COUNT), timings.getLast());
        }
    }

    private static List<Timing> threads(Problem problem) {
        try (Context one = Context.cpu(1);
                Context all = Context.cpu();
                Batch alone = new Batch(one, problem);
                Batch shared = new Batch(all, problem)) {
            List<Timing> timings = Race.run(
                    List.of(Candidate.of("Ladder", shared::refactor), Candidate.of("one thread", alone::refactor)));
            shared.check();
            return timings.stream().map(timing -> timing.per(Batch.COUNT)).toList();
        }
    }

    private static Contest solve(int columns, Transpose transpose) {
        return solve(SparseOptions.defaults().withRefinement(false), columns, transpose);
    }

    private static Contest solve(SparseOptions options, int columns, Transpose transpose) {
        return (problem, klu) -> solve(problem, klu, options, columns, transpose);
    }

    private static List<Timing> solve(
            Problem problem, Klu klu, SparseOptions options, int columns, Transpose transpose) {
        SparseLu<Float64> lu = SparseLu.factor(problem.matrix(), options);
        double[] b = problem.columns(columns);
        double[] ours = b.clone();
        Operand<Float64> operand = Buffer.wrap(ours).as(Layout.matrix(problem.order(), columns));
        MemorySegment theirs = klu.copyOf(b);
        List<Timing> timings = Race.run(List.of(
                new Candidate(
                        "Ladder",
                        () -> System.arraycopy(b, 0, ours, 0, b.length),
                        () -> lu.solveInPlace(operand, transpose)),
                new Candidate(
                        "KLU",
                        () -> theirs.copyFrom(MemorySegment.ofArray(b)),
                        () -> klu.solve(theirs, columns, transpose))));
        problem.check("Ladder", ours, transpose, UNREFINED);
        problem.check("KLU", theirs.toArray(ValueLayout.JAVA_DOUBLE), transpose, UNREFINED);
        return timings;
    }

    private static List<Timing> first(Problem problem, Klu klu) {
        problem.check("Ladder", SparseLu.factor(problem.matrix()).solve(problem.b()), REFINED);
        return Race.run(List.of(
                Candidate.of("Ladder", () -> SparseLu.factor(problem.matrix()).close()),
                new Candidate("KLU", klu::free, klu::analyseAndFactor)));
    }

    private void sizes(Report report) throws IOException {
        StringBuilder rows = new StringBuilder();
        for (String name : Problem.LOW_FILL) {
            if (report.wants("size, " + name)) {
                try (Klu klu = new Klu(problem(name))) {
                    rows.append(Footprint.row(problem(name), klu.factorEntries()));
                }
            }
        }
        if (!rows.isEmpty()) {
            report.text(Footprint.HEADING + rows);
        }
    }
}
