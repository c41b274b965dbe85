package dev.ladder.benchmarks.gpusparse;

import dev.ladder.benchmarks.harness.Matrices;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.io.MatrixMarket;
import dev.ladder.sparse.BackwardError;
import java.io.IOException;
import java.util.Random;

/**
 * A few members that differ a little from a public matrix, each with a right-hand side. A batch repeats them, one member
 * after another. Complex members get small imaginary parts.
 */
final class Problem<T extends Scalar> {
    private static final int DISTINCT = 7;
    private static final double VARIATION = 1e-3;
    /** No solver refines here, so this only tells a solution from a wrong answer. */
    private static final double MOST_EPSILONS = 1e4;

    final ElementType<T> type;
    final boolean positiveDefinite;
    final Rows rows;
    final SparsePattern pattern;
    final Buffer<T> values;
    final Buffer<T> sides;

    private final String name;

    private Problem(String name, ElementType<T> type, boolean positiveDefinite) throws IOException {
        this.name = name;
        this.type = type;
        this.positiveDefinite = positiveDefinite;
        this.rows = new Rows(MatrixMarket.readSparse(Matrices.path(name)));
        this.pattern = SparsePattern.ofCsr(rows.order, rows.order, rows.pointers, rows.columns);
        Random random = new Random(1);
        this.values = Samples.of(type, DISTINCT * rows.entries(), part -> {
            int entry = part / type.parts();
            int member = entry / rows.entries();
            double change = VARIATION * (positiveDefinite ? member : random.nextDouble());
            return rows.values[entry % rows.entries()] * (part % type.parts() == 0 ? 1 + change : change);
        });
        this.sides = Samples.of(type, DISTINCT * rows.order, _ -> random.nextDouble(-1, 1));
    }

    static <T extends Scalar> Problem<T> general(String name, ElementType<T> type) throws IOException {
        return new Problem<>(name, type, false);
    }

    static Problem<Float64> positiveDefinite(String name) throws IOException {
        return new Problem<>(name, ElementType.FLOAT64, true);
    }

    String describe(int count) {
        return name + (positiveDefinite ? " by Cholesky, " : ", ") + (count == 1 ? "one matrix" : "batch of " + count)
                + ", " + type;
    }

    Buffer<T> valuesOf(int member) {
        return values.slice((long) (member % DISTINCT) * rows.entries(), rows.entries());
    }

    private Buffer<T> sideOf(int member) {
        return sides.slice((long) (member % DISTINCT) * rows.order, rows.order);
    }

    /** Throws unless the first, middle and last members of a batch are solved. */
    void verify(String solver, Buffer<T> solutions) {
        int count = (int) (solutions.length() / rows.order);
        for (int member : new int[] {0, count / 2, count - 1}) {
            Buffer<T> x = Samples.of(type, rows.order, _ -> 0);
            x.copyFrom(solutions.slice((long) member * rows.order, rows.order));
            double error = BackwardError.of(SparseMatrix.of(pattern, valuesOf(member)), x, sideOf(member));
            if (!(error <= MOST_EPSILONS * type.epsilon())) {
                throw new IllegalStateException(solver + " left a backward error of " + error + " in member " + member);
            }
        }
    }
}
