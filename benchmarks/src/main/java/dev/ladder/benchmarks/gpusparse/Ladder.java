package dev.ladder.benchmarks.gpusparse;

import dev.ladder.BatchStatus;
import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.sparse.Pivots;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Ladder's public calls, with the guard on: those of a factorization for one matrix, and of a batch for more. */
final class Ladder<T extends Scalar> implements Contender<T> {
    private final Batch<T> batch;
    private final SparseFactorization<T> first;
    private final @Nullable SparseBatch<T> members;
    private final BatchStatus status;
    private final Operand<T> values;
    private final Operand<T> x;
    private boolean repivoted;

    Ladder(Batch<T> batch, SparseOptions options) {
        Problem<T> problem = batch.problem();
        SparseMatrix<T> matrix = SparseMatrix.of(problem.pattern, problem.valuesOf(1));
        this.batch = batch;
        this.first = problem.positiveDefinite
                ? SparseCholesky.factor(batch.context(), matrix, SparseAnalysis.forCholesky(problem.pattern, options))
                : SparseLu.factor(batch.context(), matrix, SparseAnalysis.forLu(matrix, options));
        this.members = batch.count() == 1 ? null : first.batch(batch.count());
        this.status = batch.context().newStatus(batch.count());
        this.values = batch.values().as(Layout.strided(problem.rows.entries(), batch.count()));
        this.x = batch.context().copyOf(batch.sides()).as(Layout.strided(problem.rows.order, batch.count()));
    }

    @Override
    public String name() {
        return "Ladder";
    }

    @Override
    public void refactor() {
        if (members == null) {
            repivoted |= first.refactor(batch.values()) != Pivots.KEPT;
        } else {
            members.refactor(values, status);
        }
    }

    @Override
    public void reset() {
        x.buffer(0).copyFrom(batch.sides());
    }

    @Override
    public void solve() {
        if (members == null) {
            first.solveInPlace(x);
        } else {
            members.solveInPlace(x, status);
        }
    }

    @Override
    public Buffer<T> solutions() {
        if (repivoted || IntStream.range(0, batch.count()).anyMatch(m -> status.outcome(m) != BatchStatus.Outcome.OK)) {
            throw new IllegalStateException("a member needed new pivots, so this would not time a refactorization");
        }
        return x.buffer(0);
    }

    @Override
    public void close() {
        if (members != null) {
            members.close();
        }
        first.close();
        status.close();
        x.buffer(0).close();
    }
}
