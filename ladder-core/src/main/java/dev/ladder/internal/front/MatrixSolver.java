package dev.ladder.internal.front;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import java.util.List;

/**
 * Solves with the values that the caller's diagonals have at each call.
 *
 * @param <T> the scalar type
 */
public abstract non-sealed class MatrixSolver<T extends Scalar> extends BatchSolver<T> {
    private final Matrices<T> matrices;

    protected MatrixSolver(Matrices<T> matrices) {
        this.matrices = matrices;
    }

    @Override
    final Matrices<T> matrices() {
        return matrices;
    }

    static void requireReadable(Backend backend, Matrices<?> matrices, Buffer<Int32> codes) {
        List<? extends Operand<?>> operands = matrices.operands();
        for (int k = 0; k < operands.size(); k++) {
            Copies.requireReadable(backend, matrices.name(k), operands.get(k));
            Statuses.requireApart(codes, matrices.name(k), operands.get(k));
        }
    }

    @Override
    final void requireUsable(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        requireReadable(backend, matrices, codes);
        List<Operand<T>> operands = matrices.operands();
        for (int k = 0; k < operands.size(); k++) {
            Arguments.disjoint("x", x, matrices.name(k), operands.get(k));
        }
    }

    @Override
    final void run(Backend backend, boolean transposed, Operand<T> x, Buffer<Int32> codes) {
        if (!transposed) {
            matrices.solve(backend, x, codes);
            return;
        }
        try (Copies copies = new Copies(backend)) {
            matrices.transposed(copies).solve(backend, x, codes);
        }
    }
}
