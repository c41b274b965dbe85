package dev.ladder.benchmarks.supernodal;

import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.sparse.BackwardError;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.Random;
import java.util.function.UnaryOperator;

/** What the suites verify and weigh, apart from time. */
final class Checks {
    private static final double LARGEST_BACKWARD_ERROR = 1e-14;

    private Checks() {}

    static void requireSolves(String solver, SparseMatrix<Float64> matrix, UnaryOperator<double[]> solve) {
        double[] rhs = new Random(1).doubles(matrix.pattern().rows(), -1, 1).toArray();
        double error = BackwardError.of(matrix, solve.apply(rhs), rhs);
        if (!(error < LARGEST_BACKWARD_ERROR)) {
            throw new IllegalStateException(solver + " left a backward error of " + error);
        }
    }

    /** Returns the heap in use after a full collection. */
    static long liveBytes() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
