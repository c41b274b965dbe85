package dev.ladder.benchmarks.sparse;

import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseLu;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** The start of a Newton iteration: the analysis, the first factors, and steps of refactor and solve. */
public final class FirstSteps {
    private final Problem problem;

    public FirstSteps(String matrix) throws IOException {
        problem = Problem.read(matrix);
    }

    public double[] byLadder(int steps) {
        try (var lu = SparseLu.factor(problem.matrix())) {
            double[] x = problem.b();
            for (int step = 0; step < steps; step++) {
                lu.refactor(problem.values());
                x = lu.solve(problem.b());
            }
            return x;
        }
    }

    /** Includes linking to the library, as any Java program's first call does. */
    public double[] byKlu(int steps) {
        try (Klu klu = new Klu(problem)) {
            MemorySegment x = klu.copyOf(problem.b());
            for (int step = 0; step < steps; step++) {
                klu.refactor();
                x.copyFrom(MemorySegment.ofArray(problem.b()));
                klu.solve(x, 1, Transpose.NONE);
            }
            return x.toArray(ValueLayout.JAVA_DOUBLE);
        }
    }
}
