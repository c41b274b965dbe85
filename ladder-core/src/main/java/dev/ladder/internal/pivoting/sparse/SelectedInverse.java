package dev.ladder.internal.pivoting.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.sparse.Breakdown;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.cpu.sparse.SparseColumns;
import dev.ladder.internal.cpu.sparse.columns.ColumnFactors;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.cpu.sparse.columns.selected.PatternInverse;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.pivoting.sparse.search.Pivoting;
import dev.ladder.internal.symbolic.Interrupts;
import dev.ladder.internal.symbolic.Permutations;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Chosen entries of the inverse. The recurrences can square the growth of the factors, so their results are checked, and
 * other pivots tried. Entries that they do not give, or not accurately with any pivots, come from solves.
 */
public final class SelectedInverse {
    /** Limits on {@link PatternInverse#miss}. */
    private static final double MOST_DOUBLE_MISS = 1024;

    private static final double MOST_SINGLE_MISS = 32;

    /** Nothing is squared with the last pivots, which are the largest or Cholesky's. They may miss so many times further. */
    private static final double LAST_LEEWAY = 16;

    /** Stable factors have at most this backward error in a trial, in epsilons. */
    private static final double MOST_TRIAL_ERROR = 32;

    private static final int COLUMNS_PER_SOLVE = 32;

    private SelectedInverse() {}

    /** Returns the diagonal of A⁻¹. */
    public static Memory diagonal(HostFactorization host) {
        int[] all = Permutations.identity(host.rules().plan().order());
        return entries(host, all, all);
    }

    /** Returns the diagonals of a batch, with NaN for each member that is skipped or throws {@link Breakdown}. */
    public static Memory diagonals(
            PivotRules rules, int count, BitSet skipped, IntFunction<HostFactorization> members) {
        ElementType<?> type = rules.type();
        int order = rules.plan().order();
        Memory result = Scratch.newMemory(type, (long) order * count);
        long bytes = (long) order * type.bytes();
        Reals.fill(result, 0, order * count * type.parts(), Double.NaN);
        for (int member = skipped.nextClearBit(0);
                member < count && order > 0;
                member = skipped.nextClearBit(member + 1)) {
            try {
                Memory.copy(diagonal(members.apply(member)), 0, result, member * bytes, bytes);
            } catch (Breakdown _) {
                // Its NaN stays.
            }
        }
        return result;
    }

    /** Returns A⁻¹ at the positions of a pattern. */
    public static Memory entries(HostFactorization host, SparsePattern pattern) {
        int[] rows = new int[pattern.entries()];
        int[] columns = new int[rows.length];
        for (int entry = 0; entry < rows.length; entry++) {
            rows[entry] = pattern.row(entry);
            columns[entry] = pattern.column(entry);
        }
        return entries(host, rows, columns);
    }

    private static Memory entries(HostFactorization host, int[] rows, int[] columns) {
        Memory result = Scratch.newMemory(host.rules().type(), rows.length);
        PatternInverse inverse = rows.length == 0 ? null : accurateInverse(host);
        // Each has its column in the high half, so that they sort by columns.
        long[] left = new long[rows.length];
        int count = 0;
        for (int entry = 0; entry < rows.length; entry++) {
            if (inverse == null || !inverse.copy(rows[entry], columns[entry], result, entry)) {
                left[count++] = (long) columns[entry] << Integer.SIZE | entry;
            }
        }
        Arrays.sort(left, 0, count);
        for (int from = 0; from < count; ) {
            Interrupts.check(Thread.currentThread());
            from = solveSome(host, rows, columns, left, from, count, result);
        }
        return result;
    }

    private static @Nullable PatternInverse accurateInverse(HostFactorization host) {
        MatrixValues values = host.values();
        double limit = values.type().isSinglePrecision() ? MOST_SINGLE_MISS : MOST_DOUBLE_MISS;
        PatternInverse inverse = null;
        for (int attempt = host.isRough() ? 1 : 0; ; attempt++) {
            Pivoting pivoting;
            try {
                pivoting = host.attempt(attempt);
            } catch (Breakdown _) {
                // The current factors have shown that the matrix is regular.
                return null;
            }
            if (pivoting == null) {
                return inverse != null && inverse.miss() <= LAST_LEEWAY * limit ? inverse : null;
            }
            ColumnFactors factors = inColumns(host, pivoting);
            inverse = new PatternInverse(values, factors);
            if (inverse.miss() <= limit && isStable(pivoting, factors)) {
                return inverse;
            }
        }
    }

    /** Among columns of very different units, harmless fill looks like growth, but not to a trial. */
    private static boolean isStable(Pivoting pivoting, ColumnFactors factors) {
        MatrixValues values = pivoting.matrix().values();
        return SelectedSolves.isSmall(SelectedSolves.growth(values, factors, false), values.type())
                || Trial.of(new ScaledFactors(pivoting.matrix())).backwardError() <= MOST_TRIAL_ERROR;
    }

    private static ColumnFactors inColumns(HostFactorization host, Pivoting pivoting) {
        if (pivoting.factors() instanceof ColumnFactors columns) {
            return columns;
        }
        PivotRules rules = host.rules();
        ColumnFactors columns =
                new ColumnFactors(rules.cpu(), rules.type(), new ColumnIndices(pivoting.structure(rules.plan())), 1);
        columns.factor(host.values().packs);
        return columns;
    }

    /** Solves for the entries that are left in a few columns, and returns where the others start. */
    private static int solveSome(
            HostFactorization host, int[] rows, int[] columns, long[] left, int from, int end, Memory result) {
        int parts = host.rules().type().parts();
        int[] units = new int[COLUMNS_PER_SOLVE];
        double[] ones = new double[COLUMNS_PER_SOLVE * parts];
        int count = 0;
        int to = from;
        for (; to < end; to++) {
            int column = columns[(int) left[to]];
            if (count == 0 || column != units[count - 1]) {
                if (count == units.length) {
                    break;
                }
                ones[count * parts] = 1;
                units[count++] = column;
            }
        }
        int[] wanted = new int[to - from];
        for (int i = 0; i < wanted.length; i++) {
            wanted[i] = rows[(int) left[from + i]];
        }
        SparseColumns b = new SparseColumns(Permutations.identity(count + 1), units, ones);
        Memory x = host.selectedSolves().solve(b, wanted, Transpose.NONE, true);
        for (int i = 0; i < wanted.length; i++) {
            int entry = (int) left[from + i];
            int element = Arrays.binarySearch(units, 0, count, columns[entry]) * wanted.length + i;
            for (int part = 0; part < parts; part++) {
                Reals.set(result, entry * parts + part, Reals.get(x, element * parts + part));
            }
        }
        return to;
    }
}
