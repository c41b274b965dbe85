package dev.ladder.internal.front;

import dev.ladder.Factorization;
import dev.ladder.LogDeterminant;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.pivoting.Inverse;
import dev.ladder.internal.pivoting.NormCondition;
import dev.ladder.internal.pivoting.Singularity;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/**
 * Solves with stored banded or block factors.
 *
 * @param <T> the scalar type
 */
public abstract non-sealed class FactoredSolver<T extends Scalar> extends BatchSolver<T> implements Factorization<T> {
    private final StoredMatrices<T> stored;

    protected FactoredSolver(StoredMatrices<T> stored) {
        this.stored = stored;
    }

    @Override
    final Matrices<T> matrices() {
        return stored.matrices();
    }

    @Override
    final void requireUsable(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        stored.requireOpen();
    }

    @Override
    final void run(Backend backend, Transpose transpose, Operand<T> x, Buffer<Int32> codes) {
        KernelFactors<T> factors = stored.factors(transpose != Transpose.NONE, codes);
        if (Copies.isReachable(backend, x)) {
            solve(backend, factors, transpose, x, codes);
            return;
        }
        Portion.forEach(backend, x, List.of(), codes, count() == 1 ? 1 : factors.grain(), portion -> {
            boolean all = count() == 1 || portion.count() == count();
            Operand<T> lines = portion.of(x);
            solve(
                    backend,
                    all ? factors : factors.part(portion.first(), portion.count()),
                    transpose,
                    lines,
                    portion.codes());
            portion.store(lines, x);
        });
    }

    private void solve(
            Backend backend, KernelFactors<T> factors, Transpose transpose, Operand<T> x, Buffer<Int32> codes) {
        conjugateFor(backend, transpose, x);
        try {
            factors.solve(x, codes);
        } finally {
            conjugateFor(backend, transpose, x);
        }
    }

    @Override
    final boolean solveLine(Object x) {
        return stored.solveLine(x);
    }

    @Override
    public final Layout vectorsLayout() {
        return stored.vectorsLayout();
    }

    @Override
    public final double conditionEstimate(int member) {
        return estimate(member, NormCondition::estimate);
    }

    @Override
    public final double scaledConditionEstimate(int member) {
        return estimate(member, inverse -> Singularity.of(inverse).radius());
    }

    private double estimate(int member, ToDoubleFunction<Inverse> estimator) {
        stored.requireOpen();
        Objects.checkIndex(member, count());
        if (order() == 0) {
            return 1;
        }
        Inverse inverse = new Queries<>(stored).examine(member);
        return inverse == null ? Double.POSITIVE_INFINITY : estimator.applyAsDouble(inverse);
    }

    @Override
    public final Buffer<T> inverseDiagonal() {
        return new Queries<>(stored).inverseDiagonal(1);
    }

    @Override
    public final LogDeterminant determinant(int member) {
        return new Queries<>(stored).determinant(member);
    }

    @Override
    public final void close() {
        stored.close();
    }
}
