package dev.ladder.internal.pivoting.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Transpose;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.FactoredMatrix;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.cpu.sparse.SparseColumns;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.selected.GrowthKernel;
import dev.ladder.internal.cpu.sparse.columns.selected.ReachSolver;
import dev.ladder.internal.cpu.sparse.solve.HostSolves;
import dev.ladder.internal.memory.Memory;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Chosen rows of the solutions for sparse right-hand sides. Part of a solution has no residual, so the factors are
 * judged instead, once for each refactorization. If they have grown, whole solutions are computed and refined. So they
 * are with dense panels, most of whose entries any right-hand side reaches. Thread-safe.
 */
public final class SelectedSolves {
    private static final double MOST_DOUBLE_GROWTH = 1024;
    private static final double MOST_SINGLE_GROWTH = 64;
    private static final int WHOLE_COLUMNS_AT_ONCE = 32;

    private final Cpu cpu;
    private final ElementType<?> type;
    private final HostSolves solves;
    private final FactoredMatrix matrix;

    /** For A and for its transpose; 0 until measured. */
    private final double[] growths = new double[2];

    private @Nullable ReachSolver spare;

    public SelectedSolves(Cpu cpu, HostSolves solves, FactoredMatrix matrix) {
        this.cpu = cpu;
        this.solves = solves;
        this.matrix = matrix;
        type = matrix.values().type();
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isFor(FactoredMatrix other) {
        return matrix == other;
    }

    /** Says that the factors have new numbers. */
    public synchronized void forgetGrowth() {
        Arrays.fill(growths, 0);
    }

    /** Returns whether solves with LU factors have a small backward error without refinement. */
    static boolean isSmall(double growth, ElementType<?> type) {
        return growth <= (type.isSinglePrecision() ? MOST_SINGLE_GROWTH : MOST_DOUBLE_GROWTH);
    }

    /** Cholesky's factors cannot grow. */
    static double growth(MatrixValues values, ColumnFactors factors, boolean transposed) {
        if (factors.indices.hermitian) {
            return 1;
        }
        GrowthKernel kernel = GrowthKernel.VARIANTS.scalar(values.type(), true);
        return transposed ? kernel.ofColumns(factors, values.packs) : kernel.ofRows(factors, values.packs);
    }

    private synchronized boolean isStable(ColumnFactors factors, boolean transposed) {
        // The units of the unknowns can hide growth from the sums for this way, but not from those for the other.
        return hasSmallGrowth(factors, transposed) && (!solves.isRough() || hasSmallGrowth(factors, !transposed));
    }

    private boolean hasSmallGrowth(ColumnFactors factors, boolean transposed) {
        int way = transposed ? 1 : 0;
        if (growths[way] == 0) {
            growths[way] = growth(matrix.values(), factors, transposed);
        }
        return isSmall(growths[way], type);
    }

    /** Returns the wanted rows, column by column. A {@link Breakdown} names its right-hand side. */
    public Memory solve(SparseColumns b, int[] wanted, Transpose transpose, boolean refined) {
        Memory result = Scratch.newMemory(type, (long) wanted.length * b.count());
        if (wanted.length == 0 || b.count() == 0) {
            return result;
        }
        BitSet left = new BitSet();
        if (matrix.factors() instanceof ColumnFactors factors
                && (!refined || isStable(factors, transpose != Transpose.NONE))) {
            ReachSolver solver = borrow();
            left = solver.solve(factors, b, wanted, transpose, result);
            // Not after an exception, which would leave numbers in its work space.
            keep(solver);
        } else {
            left.set(0, b.count());
        }
        for (int first = left.nextSetBit(0); first >= 0; ) {
            int count = Math.min(WHOLE_COLUMNS_AT_ONCE, left.nextClearBit(first) - first);
            Memory x = solveWhole(b, first, count, transpose, refined);
            for (int index = 0, parts = type.parts(); index < count * wanted.length * parts; index++) {
                int element = index / parts / wanted.length * order() + wanted[index / parts % wanted.length];
                Reals.set(result, first * wanted.length * parts + index, Reals.get(x, element * parts + index % parts));
            }
            first = left.nextSetBit(first + count);
        }
        return result;
    }

    private Memory solveWhole(SparseColumns b, int first, int count, Transpose transpose, boolean refined) {
        int parts = type.parts();
        Memory x = Scratch.newMemory(type, (long) order() * count);
        for (int column = 0; column < count; column++) {
            for (int k = b.starts()[first + column] * parts; k < b.starts()[first + column + 1] * parts; k++) {
                int index = (column * order() + b.rows()[k / parts]) * parts + k % parts;
                Reals.set(x, index, Reals.get(x, index) + b.values()[k]);
            }
        }
        try {
            solves.solve(Reals.buffer(type, x).as(Layout.matrix(order(), count)), 0, transpose, refined);
        } catch (Breakdown breakdown) {
            throw breakdown.at(0, first + breakdown.line());
        }
        return x;
    }

    private int order() {
        return matrix.values().entries().pattern().order();
    }

    private synchronized ReachSolver borrow() {
        ReachSolver solver = spare == null ? new ReachSolver(cpu, type, order()) : spare;
        spare = null;
        return solver;
    }

    private synchronized void keep(ReachSolver solver) {
        spare = solver;
    }
}
