package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.symbolic.Pattern;

/**
 * The factors as plain matrices whose product is the permuted A. They are computed afresh with the current pivots, in
 * one block and without scales, whatever the scheme in use.
 */
public final class ExplicitFactors<T extends Scalar> {
    private final ElementType<T> type;
    private final ColumnSchedule schedule;
    private final ComplexVector entries;
    private final ComplexVector pivots;

    public ExplicitFactors(ElementType<T> type, Cpu cpu, SparsePlan plan, Pivoting pivoting) {
        this.type = type;
        int order = plan.order();
        schedule = new ColumnSchedule(pivoting.structure(plan, SparsePlan.oneBlock(order), RowScales.ones(order)));
        ColumnFactors factors = new ColumnFactors(cpu, type, schedule, 1);
        factors.factor(pivoting.matrix().values().packs);
        entries = new ComplexVector(type, (int) schedule.storedEntries(), factors.entries);
        pivots = new ComplexVector(type, order, factors.pivots);
    }

    /** Returns the unit L of an LU factorization, or Cholesky's L √D. */
    public SparseMatrix<T> lower() {
        Builder builder = new Builder(schedule.structure.lower());
        for (int j = 0; j < schedule.order; j++) {
            double diagonal = schedule.hermitian ? Math.sqrt(pivots.re(j)) : 1;
            builder.add(j, j, diagonal, 0);
            for (int p = schedule.lowerStarts[j]; p < schedule.lowerStarts[j + 1]; p++) {
                builder.add(schedule.lowerRows[p], j, diagonal * entries.re(p), diagonal * entries.im(p));
            }
        }
        return builder.build();
    }

    /** Returns U = Ũ D. */
    public SparseMatrix<T> upper() {
        Builder builder = new Builder(schedule.structure.upper());
        for (int j = 0; j < schedule.order; j++) {
            for (int p = schedule.upperStarts[j]; p < schedule.upperStarts[j + 1]; p++) {
                double re = entries.re(schedule.upperOffset + p);
                double im = entries.im(schedule.upperOffset + p);
                builder.add(
                        schedule.upperRows[p],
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
                    SparsePattern.ofTriplets(schedule.order, schedule.order, rows, columns),
                    Buffer.wrap(type, values.memory().segment));
        }
    }
}
