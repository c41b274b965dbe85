package dev.ladder.benchmarks.sparse;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Race;
import dev.ladder.benchmarks.harness.Report;
import dev.ladder.benchmarks.harness.Suite;
import dev.ladder.benchmarks.harness.Timing;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The calls that compute only a part, beside those that compute everything, on a power grid's Jacobian. */
public final class ContingencySuite implements Suite {
    private static final String MATRIX = "jac_9241pegase_1";
    private static final int PLACES = 64;
    private static final int SIDES = 128;
    private static final int WANTED = 50;
    private static final int MEMBERS = 16;

    @Override
    public void run(Report report) throws IOException {
        Problem problem = Problem.read(MATRIX);
        String conditions = MATRIX + ", double precision, one thread, default options. ";
        report.table("Partial refactorization", conditions + "The mean over " + PLACES + " random places.");
        row(report, "one entry", () -> partial(problem, false, false));
        row(report, "one branch", () -> partial(problem, true, false));
        row(report, "one branch, known to the analysis", () -> partial(problem, true, true));
        report.table("Selected solves", conditions + SIDES + " right-hand sides of two entries, " + WANTED + " rows.");
        row(report, "selected", () -> selected(problem, Transpose.NONE, false));
        row(report, "selected, transposed", () -> selected(problem, Transpose.TRANSPOSE, false));
        row(report, "selected, first with new factors", () -> selected(problem, Transpose.NONE, true));
        report.table("Selected inverse", conditions);
        row(report, "inverse diagonal", () -> inverse(problem));
        report.table("Batches of changes", conditions + "Per member, of " + MEMBERS + ".");
        row(report, "all members singular", () -> singular(problem));
    }

    private static void row(Report report, String name, Supplier<List<Timing>> race) {
        if (report.wants(name)) {
            report.row(name, race.get());
        }
    }

    /**
     * Each step changes one place by a tenth, and the next restores it. With the places known to the analysis, the steps
     * take turns among four.
     */
    private static List<Timing> partial(Problem problem, boolean branches, boolean known) {
        SplittableRandom random = new SplittableRandom(1);
        int[][] places = new int[PLACES][];
        for (int k = 0; k < PLACES; k++) {
            int entry = random.nextInt(problem.values().length);
            places[k] = known && k >= 4 ? places[k % 4] : branches ? branch(problem, random) : new int[] {entry};
        }
        SparseOptions options = SparseOptions.defaults();
        int[] varying = Arrays.stream(places).flatMapToInt(Arrays::stream).toArray();
        SparseLu<Float64> part =
                SparseLu.factor(problem.matrix(), known ? options.withVaryingEntries(varying) : options);
        SparseLu<Float64> whole = SparseLu.factor(problem.matrix());
        double[] values = problem.values().clone();
        SparseSuite.prepare(() -> whole.refactor(values));
        List<Timing> timings = Race.run(List.of(
                Candidate.of("Ladder", () -> sweep(problem, places, values, place -> part.refactor(values, place))),
                Candidate.of("all columns", () -> sweep(problem, places, values, _ -> whole.refactor(values)))));
        problem.check("Ladder", part.solve(problem.b()), SparseSuite.REFINED);
        return timings.stream().map(timing -> timing.per(2 * PLACES)).toList();
    }

    private static void sweep(Problem problem, int[][] places, double[] values, Consumer<int[]> refactor) {
        for (int[] place : places) {
            for (double factor : new double[] {1.1, 1}) {
                for (int entry : place) {
                    values[entry] = factor * problem.values()[entry];
                }
                refactor.accept(place);
            }
        }
    }

    /**
     * Returns the entries that a random branch touches: those among the unknowns of two buses. The unknowns of one bus
     * have columns with the same rows.
     */
    private static int[] branch(Problem problem, SplittableRandom random) {
        int[] pointers = problem.pointers();
        int[] rows = problem.rows();
        int entry = random.nextInt(rows.length);
        int first = rows[entry];
        int second = problem.matrix().pattern().column(entry);
        if (areTwins(problem, first, second)) {
            return branch(problem, random);
        }
        int[] unknowns = Arrays.stream(rows, pointers[second], pointers[second + 1])
                .filter(j -> areTwins(problem, j, first) || areTwins(problem, j, second))
                .toArray();
        return Arrays.stream(unknowns)
                .flatMap(j -> IntStream.range(pointers[j], pointers[j + 1]))
                .filter(p -> Arrays.stream(unknowns).anyMatch(i -> i == rows[p]))
                .toArray();
    }

    private static boolean areTwins(Problem problem, int i, int j) {
        int[] pointers = problem.pointers();
        return Arrays.equals(
                problem.rows(), pointers[i], pointers[i + 1], problem.rows(), pointers[j], pointers[j + 1]);
    }

    private static List<Timing> selected(Problem problem, Transpose transpose, boolean newFactors) {
        int order = problem.order();
        SplittableRandom random = new SplittableRandom(2);
        int[] rows = random.ints(2 * SIDES, 0, order).toArray();
        int[] columns = IntStream.range(0, rows.length).map(k -> k / 2).toArray();
        double[] signs = IntStream.range(0, rows.length)
                .mapToDouble(k -> k % 2 == 0 ? 1 : -1)
                .toArray();
        SparseMatrix<Float64> sides = SparseMatrix.of(SparsePattern.ofTriplets(order, SIDES, rows, columns), signs);
        int[] wanted = random.ints(WANTED, 0, order).toArray();
        double[] b = new double[order * SIDES];
        for (int k = 0; k < rows.length; k++) {
            b[columns[k] * order + rows[k]] += signs[k];
        }
        SparseLu<Float64> lu = SparseLu.factor(problem.matrix());
        double[] x = b.clone();
        Operand<Float64> whole = Buffer.wrap(x).as(Layout.matrix(order, SIDES));
        try (Klu klu = new Klu(problem)) {
            MemorySegment theirs = klu.copyOf(b);
            SparseSuite.prepare(() -> lu.solveSelected(sides, wanted, transpose));
            List<Timing> timings = Race.run(List.of(
                    new Candidate(
                            "Ladder",
                            newFactors ? () -> lu.refactor(problem.values(), new int[0]) : () -> {},
                            () -> lu.solveSelected(sides, wanted, transpose)),
                    new Candidate(
                            "whole solutions",
                            () -> System.arraycopy(b, 0, x, 0, b.length),
                            () -> lu.solveInPlace(whole, transpose)),
                    new Candidate(
                            "KLU",
                            () -> theirs.copyFrom(MemorySegment.ofArray(b)),
                            () -> klu.solve(theirs, SIDES, transpose))));
            double[] ours = lu.solveSelected(sides, wanted, transpose).toDoubleArray();
            for (int k = 0; k < ours.length; k++) {
                int index = k / WANTED * order + wanted[k % WANTED];
                requireClose(ours[k], x[index]);
                requireClose(ours[k], theirs.getAtIndex(ValueLayout.JAVA_DOUBLE, index));
            }
            return timings;
        }
    }

    private static List<Timing> inverse(Problem problem) {
        SparseLu<Float64> lu = SparseLu.factor(problem.matrix());
        double[] unit = new double[problem.order()];
        unit[0] = 1;
        requireClose(lu.inverseDiagonal().toDoubleArray()[0], lu.solve(unit)[0]);
        SparseSuite.prepare(() -> lu.refactor(problem.values()));
        SparseSuite.prepare(lu::inverseDiagonal);
        return Race.run(List.of(
                Candidate.of("Ladder", lu::inverseDiagonal),
                Candidate.of("one refactorization", () -> lu.refactor(problem.values()))));
    }

    /** A singular member has lost a column, as a bus does with its last branch. */
    private static List<Timing> singular(Problem problem) {
        int[] lost = new SplittableRandom(3).ints(MEMBERS, 0, problem.order()).toArray();
        int[] pointers = problem.pointers();
        int[] entries = Arrays.stream(lost)
                .flatMap(j -> IntStream.range(pointers[j], pointers[j + 1]))
                .toArray();
        int[] members = IntStream.range(0, MEMBERS)
                .flatMap(m -> IntStream.range(pointers[lost[m]], pointers[lost[m] + 1])
                        .map(_ -> m))
                .toArray();
        SparsePattern places = SparsePattern.ofTriplets(problem.values().length, MEMBERS, entries, members);
        SparseMatrix<Float64> zeros = SparseMatrix.of(places, new double[entries.length]);
        SparseMatrix<Float64> larger = SparseMatrix.of(
                places,
                Arrays.stream(entries)
                        .mapToDouble(p -> 1.1 * problem.values()[p])
                        .toArray());
        Buffer<Float64> base = Buffer.wrap(problem.values());
        try (Context one = Context.cpu(1);
                SparseBatch<Float64> batch =
                        SparseLu.factor(one, problem.matrix()).batch(MEMBERS)) {
            BatchStatus bad = one.newStatus(MEMBERS);
            BatchStatus good = one.newStatus(MEMBERS);
            SparseSuite.prepare(() -> batch.refactor(base, larger, good));
            List<Timing> timings = Race.run(List.of(
                    Candidate.of("Ladder", () -> batch.refactor(base, zeros, bad)),
                    Candidate.of("sound members", () -> batch.refactor(base, larger, good))));
            if (!good.allSucceeded()
                    || IntStream.range(0, MEMBERS).anyMatch(m -> bad.outcome(m).isSuccess())) {
                throw new IllegalStateException("a member has the wrong outcome");
            }
            return timings.stream().map(timing -> timing.per(MEMBERS)).toList();
        }
    }

    private static void requireClose(double ours, double theirs) {
        if (!(Math.abs(ours - theirs) <= 1e-10)) {
            throw new IllegalStateException("Ladder gave " + ours + ", but a whole solve " + theirs);
        }
    }
}
