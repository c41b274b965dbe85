package dev.ladder.internal.pivoting.sparse.search;

import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.symbolic.CholeskyPlan;
import dev.ladder.internal.symbolic.Ordering;
import dev.ladder.internal.symbolic.Pattern;
import dev.ladder.internal.symbolic.fill.CholeskyPlanner;
import dev.ladder.internal.symbolic.fill.LateColumns;
import dev.ladder.internal.symbolic.fill.LuPlan;
import dev.ladder.internal.symbolic.fill.LuPlanner;
import dev.ladder.internal.symbolic.matching.Magnitudes;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The ordering that the caller asked for: a built-in one, a column order, or a row order as well. */
@SuppressWarnings("ArrayRecordComponent") // Private copies, never written, never compared.
public record Orders(Ordering ordering, int @Nullable [] rows, int @Nullable [] columns, int[] varyingEntries) {
    public Orders(Ordering ordering, int @Nullable [] rows, int @Nullable [] columns) {
        this(ordering, rows, columns, new int[0]);
    }

    public Orders withVarying(int[] entries) {
        return new Orders(ordering, rows, columns, entries);
    }

    /** Returns a plan with the columns of the varying entries late, unless the order is the caller's. */
    LuPlan postponing(EntryMap entries, LuPlan plan) {
        Arguments.indices("varyingEntries", varyingEntries, entries.callerEntries());
        if (varyingEntries.length == 0 || ordering == Ordering.NATURAL) {
            return plan;
        }
        BitSet late = new BitSet();
        for (int entry : varyingEntries) {
            late.set(entries.columns()[entries.slot(entry)]);
            if (entries.isHermitian()) {
                late.set(entries.pattern().indices()[entries.slot(entry)]);
            }
        }
        return LateColumns.in(plan, entries.pattern(), entries.isHermitian(), late);
    }

    /** Returns a checked copy. */
    public static int[] permutation(String name, int[] given) {
        int[] order = given.clone();
        boolean[] seen = new boolean[order.length];
        for (int k = 0; k < order.length; k++) {
            if (order[k] < 0 || order[k] >= order.length || seen[order[k]]) {
                throw new IllegalArgumentException(name + "[" + k + "] is " + order[k] + ", but " + name
                        + " must list each index from 0 to " + (order.length - 1) + " once");
            }
            seen[order[k]] = true;
        }
        return order;
    }

    public LuPlan planLu(Pattern pattern, @Nullable Magnitudes magnitudes) {
        if (columns == null) {
            return LuPlanner.plan(pattern, magnitudes, ordering);
        }
        requireLength("columnOrder", columns, pattern);
        if (rows == null) {
            return LuPlanner.plan(pattern, magnitudes, columns);
        }
        requireLength("rowOrder", rows, pattern);
        return LuPlanner.planExactly(pattern, rows, columns);
    }

    public CholeskyPlan planCholesky(Pattern pattern) {
        if (columns == null) {
            return CholeskyPlanner.plan(pattern, ordering);
        }
        requireLength("columnOrder", columns, pattern);
        if (rows != null && !Arrays.equals(rows, columns)) {
            throw new IllegalArgumentException("rowOrder differs from columnOrder, but Cholesky has one order");
        }
        return CholeskyPlanner.plan(pattern, columns);
    }

    private static void requireLength(String name, int[] order, Pattern pattern) {
        if (order.length != pattern.order()) {
            throw new IllegalArgumentException(
                    name + " has " + order.length + " entries, but the matrix has order " + pattern.order());
        }
    }
}
