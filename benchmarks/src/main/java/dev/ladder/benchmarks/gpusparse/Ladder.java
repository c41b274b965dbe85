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
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Ladder's public calls, with the guard on: those of a factorization for one matrix, and of a batch for more. The GPU
 * takes the same buffers as its peers, and the CPU its preferred layout.
 */
final class Ladder<T extends Scalar> implements Contender<T> {
    private final Batch<T> batch;
    private final SparseFactorization<T> first;
    private final @Nullable SparseBatch<T> members;
    private final BatchStatus status;
    private final Operand<T> values;
    private final Layout strided;
    private final Operand<T> sides;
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
        this.strided = Layout.strided(problem.rows.order, batch.count());
        if (members == null || batch.values().isOnDevice()) {
            this.values = batch.values().as(Layout.strided(problem.rows.entries(), batch.count()));
            this.sides = batch.sides().as(strided);
        } else {
            Layout stridedValues = Layout.strided(problem.rows.entries(), batch.count());
            this.values = rearranged(batch.values().as(stridedValues), members.valuesLayout());
            this.sides = rearranged(batch.sides().as(strided), members.vectorsLayout());
        }
        this.x = batch.context().copyOf(sides.buffer(0)).as(sides.layout());
    }

    private Operand<T> rearranged(Operand<T> from, Layout layout) {
        Operand<T> to =
                batch.context().allocate(from.type(), layout.requiredLength()).as(layout);
        int bytes = from.type().bytes();
        MemorySegment source = from.buffer(0).segment();
        MemorySegment target = to.buffer(0).segment();
        for (int member = 0; member < from.count(); member++) {
            long first = from.offset(member);
            long toFirst = to.offset(member);
            for (long i = 0; i < layout.rows(); i++) {
                long index = first + i * from.layout().increment();
                MemorySegment.copy(source, index * bytes, target, (toFirst + i * layout.increment()) * bytes, bytes);
            }
        }
        return to;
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
        x.buffer(0).copyFrom(sides.buffer(0));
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
        return (x.layout().equals(strided) ? x : rearranged(x, strided)).buffer(0);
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
