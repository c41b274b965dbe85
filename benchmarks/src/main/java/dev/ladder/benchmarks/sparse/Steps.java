package dev.ladder.benchmarks.sparse;

import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.data.Float64;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseLu;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.function.IntFunction;

/** Newton steps, each a refactorization and a solve, that go to and fro between two matrices in which all values differ. */
final class Steps {
    /** Small matrices take several steps in a call, which would otherwise be too short to time. */
    private static final int ENTRIES_PER_CALL = 20_000;

    /** The steps of a call. It is even. */
    final int count;

    private final List<Problem> problems;
    private final double[] b;

    Steps(Problem problem, IntFunction<Problem> change) {
        problems = List.of(change.apply(1), change.apply(2));
        b = problem.b();
        count = 2 * Math.ceilDiv(ENTRIES_PER_CALL, problem.values().length);
    }

    /** Returns the candidate, after a check of its solution. */
    Candidate of(String name, SparseLu<Float64> lu) {
        double[] x = b.clone();
        Runnable steps = () -> {
            for (int step = 0; step < count; step++) {
                lu.refactor(problems.get(step % 2).values());
                System.arraycopy(b, 0, x, 0, x.length);
                lu.solveInPlace(x);
            }
        };
        SparseSuite.prepare(steps);
        problems.getLast().check(name, x, SparseSuite.REFINED);
        return Candidate.of(name, steps);
    }

    Candidate of(Klu klu) {
        long[] values = problems.stream()
                .mapToLong(problem -> klu.copyOf(problem.values()).address())
                .toArray();
        MemorySegment given = klu.copyOf(b);
        MemorySegment x = klu.copyOf(b);
        Runnable steps = () -> {
            for (int step = 0; step < count; step++) {
                klu.refactor(values[step % 2]);
                x.copyFrom(given);
                klu.solve(x, 1, Transpose.NONE);
            }
        };
        steps.run();
        problems.getLast().check("KLU", x.toArray(ValueLayout.JAVA_DOUBLE), SparseSuite.UNREFINED);
        return Candidate.of("KLU", steps);
    }
}
