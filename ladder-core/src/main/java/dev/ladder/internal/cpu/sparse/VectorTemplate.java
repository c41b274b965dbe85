package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.coefficient;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.Pattern;
import org.jspecify.annotations.Nullable;

/** Permutations, residuals and backward errors. */
final class VectorTemplate implements VectorKernel {
    @Override
    public void gather(Memory from, int[] order, double @Nullable [] scales, Memory to) {
        for (int k = 0; k < order.length; k++) {
            put(to, k, scaled(at(from, order[k]), scales, k));
        }
    }

    @Override
    public void scatter(Memory from, int[] order, double @Nullable [] scales, Memory to) {
        for (int k = 0; k < order.length; k++) {
            put(to, order[k], scaled(at(from, k), scales, k));
        }
    }

    private static Value scaled(Value value, double @Nullable [] scales, int k) {
        return value.scaledBy(Real.of(scales == null ? 1 : scales[k]));
    }

    @Override
    public void add(Memory correction, Memory x, int length) {
        for (int i = 0; i < length; i++) {
            put(x, i, at(x, i).plus(at(correction, i)));
        }
    }

    @Override
    public void conjugate(Memory x, int length) {
        for (int i = 0; i < length; i++) {
            put(x, i, at(x, i).conjugate());
        }
    }

    @Override
    public void residual(MatrixValues matrix, Memory b, Memory x, Memory r, Memory norms) {
        Pattern pattern = matrix.entries.pattern();
        int[] pointers = pattern.pointers();
        int[] rows = pattern.indices();
        for (int i = 0; i < pattern.order(); i++) {
            put(r, i, at(b, i));
            putNorm(norms, i, Real.of(0));
        }
        for (int j = 0; j < pattern.order(); j++) {
            Value unknown = at(x, j);
            for (int p = pointers[j], end = pointers[j + 1]; p < end; p++) {
                Value entry = coefficient(matrix.packs, p, matrix.lanes > 1);
                put(r, rows[p], at(r, rows[p]).minusProduct(unknown, entry));
                putNorm(norms, rows[p], norm(norms, rows[p]).plus(entry.magnitude()));
            }
        }
    }

    @Override
    public void transposedResidual(MatrixValues matrix, Memory b, Memory x, Memory r, Memory norms) {
        Pattern pattern = matrix.entries.pattern();
        int[] pointers = pattern.pointers();
        int[] rows = pattern.indices();
        for (int j = 0; j < pattern.order(); j++) {
            Value sum = at(b, j);
            Real norm = Real.of(0);
            for (int p = pointers[j], end = pointers[j + 1]; p < end; p++) {
                Value entry = coefficient(matrix.packs, p, matrix.lanes > 1);
                sum = sum.minusProduct(entry, at(x, rows[p]));
                norm = norm.plus(entry.magnitude());
            }
            put(r, j, sum);
            putNorm(norms, j, norm);
        }
    }

    @Override
    public void compensatedResidual(MatrixValues matrix, boolean transposed, Memory b, Memory x, Memory r) {
        Pattern pattern = matrix.entries.pattern();
        int order = pattern.order();
        for (int i = 0; i < order; i++) {
            put(r, i, at(b, i));
            put(r, order + i, Value.constant(0));
        }
        for (int column = 0; column < order; column++) {
            for (int p = pattern.pointers()[column], end = pattern.pointers()[column + 1]; p < end; p++) {
                int i = transposed ? column : pattern.indices()[p];
                int j = transposed ? pattern.indices()[p] : column;
                Value term = at(r, order + i).minusProduct(at(x, j), coefficient(matrix.packs, p, matrix.lanes > 1));
                Value sum = at(r, i).plus(term);
                put(r, order + i, term.minus(sum.minus(at(r, i))));
                put(r, i, sum);
            }
        }
    }

    @Override
    public void backwardError(Memory b, Memory x, Memory r, Memory norms, int length, double tiny) {
        // Below tiny, numbers have too few digits to blame. Above huge, a size would overflow and hide any residual.
        Real huge = Real.of(2 / tiny);
        Real largest = Real.of(tiny);
        for (int i = 0; i < length; i++) {
            largest = largest.max(at(x, i).magnitude());
        }
        Real error = Real.of(0);
        for (int i = 0; i < length; i++) {
            Real size = atMost(huge, norm(norms, i))
                    .fma(largest, at(b, i).magnitude().plus(Real.of(tiny)));
            error = error.max(at(r, i).magnitude().dividedBy(atMost(huge, size)));
        }
        putNorm(norms, 0, error);
    }

    private static Real atMost(Real limit, Real number) {
        return number.blend(limit, limit.lessThan(number));
    }

    private static Real norm(Memory norms, int row) {
        int index = row * Value.lanes();
        return Real.load(norms, index);
    }

    private static void putNorm(Memory norms, int row, Real norm) {
        int index = row * Value.lanes();
        norm.store(norms, index);
    }
}
