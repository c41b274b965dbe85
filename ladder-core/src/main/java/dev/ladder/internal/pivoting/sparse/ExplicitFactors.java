package dev.ladder.internal.pivoting.sparse;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.sparse.ComplexVector;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.pivoting.sparse.search.Pivoting;
import dev.ladder.internal.pivoting.sparse.search.SparsePlan;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.fill.LuPlan;
import dev.ladder.internal.symbolic.matching.RowScales;

/**
 * The factors as plain matrices whose product is the permuted A. They are computed afresh with the current pivots, in
 * one block and without scales, whatever the scheme in use.
 */
public final class ExplicitFactors<T extends Scalar> {
    private final ElementType<T> type;
    private final ColumnIndices indices;
    private final ComplexVector entries;
    private final ComplexVector pivots;

    public ExplicitFactors(ElementType<T> type, Cpu cpu, SparsePlan plan, Pivoting pivoting) {
        this.type = type;
        int order = plan.order();
        indices = new ColumnIndices(pivoting.structure(plan, LuPlan.oneBlock(order), RowScales.ones(order)));
        ColumnFactors factors = new ColumnFactors(cpu, type, indices, 1);
        factors.factor(pivoting.matrix().values().packs);
        entries = new ComplexVector(type, (int) indices.storedEntries(), factors.entries);
        pivots = new ComplexVector(type, order, factors.pivots);
    }

    /** Returns the unit L of an LU factorization, or Cholesky's L √D. */
    public SparseMatrix<T> lower() {
        Builder builder = new Builder(indices.structure.lower());
        for (int j = 0; j < indices.order; j++) {
            double diagonal = indices.hermitian ? Math.sqrt(pivots.re(j)) : 1;
            builder.add(j, j, diagonal, 0);
            for (int p = indices.lowerStarts[j]; p < indices.lowerStarts[j + 1]; p++) {
                builder.add(indices.lowerRows[p], j, diagonal * entries.re(p), diagonal * entries.im(p));
            }
        }
        return builder.build();
    }

    /** Returns U = Ũ D. */
    public SparseMatrix<T> upper() {
        Builder builder = new Builder(indices.structure.upper());
        for (int j = 0; j < indices.order; j++) {
            for (int p = indices.upperStarts[j]; p < indices.upperStarts[j + 1]; p++) {
                double re = entries.re(indices.upperOffset + p);
                double im = entries.im(indices.upperOffset + p);
                builder.add(
                        indices.upperRows[p],
                        j,
                        re * pivots.re(j) - im * pivots.im(j),
                        re * pivots.im(j) + im * pivots.re(j));
            }
            builder.add(j, j, pivots.re(j), pivots.im(j));
        }
        return builder.build();
    }

    /** Collects a strict triangle and its diagonal. */
    private final class Builder {
        private final int[] rows;
        private final int[] columns;
        private final ComplexVector values;
        private int size;

        Builder(Pattern triangle) {
            rows = new int[Math.addExact(triangle.entries(), triangle.order())];
            columns = new int[rows.length];
            values = ComplexVector.zeros(type, rows.length);
        }

        void add(int row, int column, double re, double im) {
            rows[size] = row;
            columns[size] = column;
            values.set(size++, re, im);
        }

        SparseMatrix<T> build() {
            return SparseMatrix.of(
                    SparsePattern.ofTriplets(indices.order, indices.order, rows, columns),
                    Buffer.wrap(type, values.memory().segment()));
        }
    }
}
