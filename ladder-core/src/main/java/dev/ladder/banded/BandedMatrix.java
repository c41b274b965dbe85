package dev.ladder.banded;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.front.Statuses;
import java.util.List;

/**
 * A banded matrix, or a batch of them, described by its diagonals. The description is immutable and thread-safe. It
 * neither copies nor writes the diagonals, and each call reads the values that they have then.
 *
 * @param <T> the scalar type
 */
public abstract sealed class BandedMatrix<T extends Scalar> extends BandedSolver<T> permits Tridiagonal, Pentadiagonal {
    final Diagonals<T> diagonals;
    final View view;

    BandedMatrix(Diagonals<T> diagonals, View view) {
        this.diagonals = diagonals;
        this.view = view;
    }

    /**
     * Returns this matrix to be eliminated without row exchanges. That is safe if it is diagonally dominant or positive
     * definite; otherwise a small pivot can spoil the solution unreported.
     */
    public abstract BandedMatrix<T> withoutPivoting();

    /** Returns the transpose, not conjugated, over the same diagonals. */
    public abstract BandedMatrix<T> transposed();

    /**
     * Factors each matrix, for many solves.
     *
     * @throws BreakdownException for the first matrix that is singular, or whose pivots are not finite
     */
    public final BandedFactors<T> factor() {
        return Statuses.factorOrThrow(diagonals.backend(), count(), view.pivoted(), this::factor, BandedFactors::close);
    }

    /** Factors each matrix, and reports on it in the status. One that fails here fails in each solve too. */
    public final BandedFactors<T> factor(BatchStatus status) {
        Backend backend = diagonals.backend();
        Buffer<Int32> codes = Statuses.codes(backend, status, count());
        requireReadable(backend, codes);
        if (order() == 0 || count() == 0) {
            Statuses.clear(codes);
            return new BandedFactors<>(diagonals, view.pivoted(), null);
        }
        return new BandedFactors<>(
                diagonals, view.pivoted(), backend.banded().factor(system(), view.transposed(), codes));
    }

    @Override
    final Diagonals<T> diagonals() {
        return diagonals;
    }

    @Override
    final boolean isPivoted() {
        return view.pivoted();
    }

    @Override
    final void requireUsable(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        requireReadable(backend, codes);
        List<Operand<T>> operands = diagonals.operands();
        for (int k = 0; k < operands.size(); k++) {
            Arguments.disjoint("x", x, Diagonals.name(k, operands.size()), operands.get(k));
        }
    }

    @Override
    final void run(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        backend.banded().solve(system(), view.transposed(), x, codes);
    }

    @Override
    final boolean solveQuickly(Object b, Object x) {
        return !view.transposed()
                && !view.periodic()
                && diagonals instanceof ArrayDiagonals<T> arrays
                && arrays.solveQuickly(view.pivoted(), b, x);
    }

    private void requireReadable(Backend backend, Buffer<Int32> codes) {
        List<Operand<T>> operands = diagonals.operands();
        for (int k = 0; k < operands.size(); k++) {
            String name = Diagonals.name(k, operands.size());
            Arguments.readable(backend, name, operands.get(k));
            Statuses.requireApart(codes, name, operands.get(k));
        }
    }

    private BandedSystem<T> system() {
        return new BandedSystem<>(diagonals.operands(), view.pivoted(), view.periodic());
    }
}
