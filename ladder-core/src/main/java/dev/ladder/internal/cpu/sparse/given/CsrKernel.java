package dev.ladder.internal.cpu.sparse.given;

import dev.ladder.data.Layout;
import dev.ladder.internal.backend.CsrKernels;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.fill.FactorPattern;

/**
 * Elimination and substitution by rows. Only the last three methods use more than one lane.
 *
 * <p>Gaussian elimination in IKJ order within a fixed pattern (Saad, Iterative Methods for Sparse Linear Systems,
 * 2003, algorithm 10.3). With U = L^H and a square root on the diagonal, it is Cholesky's method by rows.
 */
@Template(anyMemory = true)
final class CsrKernel {
    static final Variants<CsrKernel> VARIANTS = Variants.of(CsrKernel.class);

    void setOne(Memory values, long position) {
        Value.constant(1).store(values, position);
    }

    /** Fills the factors with the entries of the matrix that their sources name. */
    void place(Memory matrix, int[] sources, Memory factors) {
        for (int p = 0; p < sources.length; p++) {
            int source = sources[p];
            if (source >= 0) {
                Value.copy(matrix, source, factors, p);
            } else if (source == CsrKernels.NO_SOURCE) {
                Value.constant(0).store(factors, p);
            } else {
                Value.load(matrix, CsrKernels.conjugated(source)).conjugate().store(factors, p);
            }
        }
    }

    /** Factors in place, with one scalar of {@code row} for each column. A Cholesky pivot is never negative. */
    void eliminate(FactorPattern pattern, Memory factors, Memory row) {
        for (int i = 0; i < pattern.order; i++) {
            eliminateRow(pattern, i, factors, row);
            storeRow(pattern, i, factors, row);
        }
    }

    /** Products outside the pattern fall on scalars of {@code row} that are overwritten before they are read. */
    private void eliminateRow(FactorPattern pattern, int i, Memory factors, Memory row) {
        int[] columns = pattern.columns;
        int[] upperColumns = pattern.upperColumns;
        int[] upperPositions = pattern.upperPositions;
        boolean cholesky = pattern.cholesky;
        int lastColumn = pattern.lastColumns[i];
        int rowEnd = pattern.rowEnd(i);
        for (int p = pattern.pointers[i]; p < rowEnd; p++) {
            Value.copy(factors, p, row, columns[p]);
        }
        for (int p = pattern.pointers[i]; p < pattern.lowerEnds[i]; p++) {
            int k = columns[p];
            Value multiplier = Value.load(row, k).dividedBy(pivot(pattern, factors, k));
            multiplier.store(factors, p);
            int end = pattern.upperStarts[k + 1];
            for (int q = pattern.upperStarts[k]; q < end && upperColumns[q] <= lastColumn; q++) {
                int j = upperColumns[q];
                Value.load(row, j)
                        .minusProduct(multiplier, upper(factors, upperPositions[q], cholesky))
                        .store(row, j);
            }
        }
    }

    private void storeRow(FactorPattern pattern, int i, Memory factors, Memory row) {
        int rowEnd = pattern.rowEnd(i);
        for (int p = pattern.lowerEnds[i]; p < rowEnd; p++) {
            Value.copy(row, pattern.columns[p], factors, p);
        }
        if (pattern.cholesky && pattern.diagonal[i] != FactorPattern.ABSENT) {
            Real square = Value.load(row, i).re();
            Real root = square.blend(square.max(Real.of(0)).sqrt(), square.isFinite());
            Value.of(root, Real.of(0)).store(factors, pattern.diagonal[i]);
        }
    }

    void fillWithNaN(Memory values, int length) {
        for (int p = 0; p < length; p++) {
            Value.of(Real.of(Double.NaN), Real.of(Double.NaN)).store(values, p);
        }
    }

    void magnitudes(Memory values, double[] sizes) {
        for (int p = 0; p < sizes.length; p++) {
            sizes[p] = Value.load(values, p).magnitude().lane(0);
        }
    }

    /** A diagonal entry that the pattern lacks is zero. */
    void copyDiagonal(FactorPattern pattern, Memory values, Memory diagonal) {
        for (int i = 0; i < pattern.order; i++) {
            pivot(pattern, values, i).store(diagonal, i);
        }
    }

    /** Sets each z to its size; if {@code aligned}, in the direction of z times the diagonal entry. */
    void loadProbe(double[] sizes, boolean aligned, Memory diagonal, Memory z) {
        for (int i = 0; i < sizes.length; i++) {
            Value entry = Value.constant(sizes[i]);
            if (aligned) {
                entry = entry.times(direction(Value.load(z, i))).times(direction(Value.load(diagonal, i)));
            }
            entry.store(z, i);
        }
    }

    private static Value direction(Value a) {
        return a.dividedBy(Value.of(a.magnitude(), Real.of(0))).blend(Value.constant(1), a.isZero());
    }

    /** Sets pack i to row {@code order[i]} of the columns from {@code first} on, one in each lane. */
    void gather(Memory b, Layout layout, int first, int[] order, Memory packs) {
        for (int lane = 0; lane < Value.lanes(); lane++) {
            // Spare lanes repeat the last column.
            long column = layout.offset(0) + Math.min(first + lane, layout.columns() - 1) * layout.leadingDimension();
            long increment = layout.increment();
            for (int i = 0; i < order.length; i++) {
                Value.copyToLane(b, column + order[i] * increment, packs, pack(i), lane);
            }
        }
    }

    /** Overwrites the packs y with the solution of L U z = y. */
    void substitute(FactorPattern pattern, Memory factors, Memory packs) {
        boolean cholesky = pattern.cholesky;
        for (int i = 0; i < pattern.order; i++) {
            Value y = Value.loadPack(packs, pack(i));
            for (int p = pattern.pointers[i]; p < pattern.lowerEnds[i]; p++) {
                y = y.minusProduct(Value.broadcast(factors, p), Value.loadPack(packs, pack(pattern.columns[p])));
            }
            if (cholesky) {
                y = y.dividedBy(pivot(pattern, factors, i));
            }
            y.storePack(packs, pack(i));
        }
        for (int i = pattern.order - 1; i >= 0; i--) {
            Value z = Value.loadPack(packs, pack(i));
            for (int q = pattern.upperStarts[i + 1] - 1; q >= pattern.upperStarts[i]; q--) {
                Value entry = upper(factors, pattern.upperPositions[q], cholesky);
                z = z.minusProduct(entry, Value.loadPack(packs, pack(pattern.upperColumns[q])));
            }
            z.dividedBy(pivot(pattern, factors, i)).storePack(packs, pack(i));
        }
    }

    /** The reverse of {@link #gather}. */
    void scatter(Memory b, Layout layout, int first, int[] order, Memory packs) {
        for (int lane = 0; lane < Math.min(Value.lanes(), layout.columns() - first); lane++) {
            long column = layout.offset(0) + (first + lane) * layout.leadingDimension();
            long increment = layout.increment();
            for (int i = 0; i < order.length; i++) {
                Value.copyFromLane(packs, pack(i), lane, b, column + order[i] * increment);
            }
        }
    }

    private static long pack(int row) {
        return (long) row * Value.lanes();
    }

    private static Value pivot(FactorPattern pattern, Memory factors, int k) {
        int position = pattern.diagonal[k];
        if (position == FactorPattern.ABSENT) {
            return Value.constant(0);
        }
        return Value.broadcast(factors, position);
    }

    private static Value upper(Memory factors, int position, boolean cholesky) {
        Value entry = Value.broadcast(factors, position);
        if (cholesky) {
            return entry.conjugate();
        }
        return entry;
    }
}
