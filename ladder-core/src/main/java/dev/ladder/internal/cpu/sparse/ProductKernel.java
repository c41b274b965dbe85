package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.coefficient;
import static dev.ladder.internal.cpu.sparse.Packs.eliminate;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Products and substitutions with the columns {@code from} to {@code to - 1} of a sparse matrix M, for one vector in each
 * lane. The lanes share M, unless it is {@code perLane}. A substitution is a product in place, with a strictly triangular
 * M; it has loops of its own, which are a tenth faster for having one array. Descending loops test with {@code >}: HotSpot
 * stops optimising one with {@code >=} once it has found it empty.
 */
@Template(widest = Template.Width.TWO_VECTORS)
public final class ProductKernel {
    public static final Variants<ProductKernel> VARIANTS = Variants.of(ProductKernel.class);

    /** From this many entries in a column, a sum kept in a register is worth a loop of its own. */
    private static final int LONG_COLUMN = 4;

    /** The same for U, whose entries gather in few columns. */
    private static final int LONG_UPPER_COLUMN = 2;

    /** y -= M x. */
    public void subtract(EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        for (int start = from; start < to; start = EntryList.callEnd(start, to)) {
            subtractByEntries(list, values, perLane, x, y, start, EntryList.callEnd(start, to));
        }
    }

    private void subtractByEntries(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        ascend(list, values, perLane, x, y, from, to);
    }

    /** Solves with I + M, for a lower M. */
    public void lower(EntryList list, Memory values, boolean perLane, Memory x, int from, int to) {
        for (int start = from; start < to; start = EntryList.callEnd(start, to)) {
            lowerByEntries(list, values, perLane, x, start, EntryList.callEnd(start, to));
        }
    }

    private void lowerByEntries(EntryList list, Memory values, boolean perLane, Memory x, int from, int to) {
        ascend(list, values, perLane, x, x, from, to);
    }

    @Inline
    private static void ascend(EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        int page = EntryList.page(from);
        for (int p = list.starts[from], end = list.starts[to]; p < end; p++) {
            int i = list.rows[p];
            Value entry = coefficient(values, list.offset + p, perLane);
            put(y, i, eliminate(at(y, i), entry, at(x, page | list.columns[p])));
        }
    }

    /** Solves with I + M, for an upper M. */
    public void upper(EntryList list, Memory values, boolean perLane, Memory x, int from, int to) {
        for (int end = to; end > from; end = EntryList.callStart(from, end)) {
            int start = EntryList.callStart(from, end);
            upperByEntries(list, values, perLane, x, start, end);
        }
    }

    private void upperByEntries(EntryList list, Memory values, boolean perLane, Memory x, int from, int to) {
        int page = EntryList.page(from);
        for (int next = list.starts[to], first = list.starts[from]; next > first; next--) {
            int p = next - 1;
            int i = list.rows[p];
            put(
                    x,
                    i,
                    eliminate(at(x, i), coefficient(values, list.offset + p, perLane), at(x, page | list.columns[p])));
        }
    }

    /** y -= Mᵀ x. */
    public void subtractTransposed(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        for (int start = from; start < to; start = EntryList.callEnd(start, to)) {
            int end = EntryList.callEnd(start, to);
            if (hasColumnsOf(LONG_COLUMN, list, start, end)) {
                transposedByColumns(list, values, perLane, x, y, start, end);
            } else {
                transposedByEntries(list, values, perLane, x, y, start, end);
            }
        }
    }

    private void transposedByEntries(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        ascendMirrored(list, values, perLane, x, y, from, to);
    }

    private void transposedByColumns(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        sumColumns(list, values, perLane, x, y, from, to);
    }

    /** Solves with I + Mᵀ, for an upper M. */
    public void upperTransposed(EntryList list, Memory values, boolean perLane, Memory x, int from, int to) {
        for (int start = from; start < to; start = EntryList.callEnd(start, to)) {
            int end = EntryList.callEnd(start, to);
            if (hasColumnsOf(LONG_UPPER_COLUMN, list, start, end)) {
                upperTransposedByColumns(list, values, perLane, x, start, end);
            } else {
                upperTransposedByEntries(list, values, perLane, x, start, end);
            }
        }
    }

    private void upperTransposedByEntries(EntryList list, Memory values, boolean perLane, Memory x, int from, int to) {
        ascendMirrored(list, values, perLane, x, x, from, to);
    }

    private void upperTransposedByColumns(EntryList list, Memory values, boolean perLane, Memory x, int from, int to) {
        sumColumns(list, values, perLane, x, x, from, to);
    }

    @Inline
    private static void ascendMirrored(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        int page = EntryList.page(from);
        for (int p = list.starts[from], end = list.starts[to]; p < end; p++) {
            int j = page | list.columns[p];
            put(y, j, eliminate(at(y, j), mirrored(list, values, p, perLane), at(x, list.rows[p])));
        }
    }

    @Inline
    private static void sumColumns(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        for (int j = from; j < to; j++) {
            Value sum = at(y, j);
            for (int p = list.starts[j], end = list.starts[j + 1]; p < end; p++) {
                sum = eliminate(sum, mirrored(list, values, p, perLane), at(x, list.rows[p]));
            }
            put(y, j, sum);
        }
    }

    /** Solves with I + Mᵀ, for a lower M. */
    public void lowerTransposed(EntryList list, Memory values, boolean perLane, Memory x, int from, int to) {
        for (int end = to; end > from; end = EntryList.callStart(from, end)) {
            int start = EntryList.callStart(from, end);
            if (hasColumnsOf(LONG_COLUMN, list, start, end)) {
                lowerTransposedByColumns(list, values, perLane, x, start, end);
            } else {
                lowerTransposedByEntries(list, values, perLane, x, start, end);
            }
        }
    }

    private void lowerTransposedByEntries(EntryList list, Memory values, boolean perLane, Memory x, int from, int to) {
        int page = EntryList.page(from);
        for (int next = list.starts[to], first = list.starts[from]; next > first; next--) {
            int p = next - 1;
            int j = page | list.columns[p];
            put(x, j, eliminate(at(x, j), mirrored(list, values, p, perLane), at(x, list.rows[p])));
        }
    }

    private void lowerTransposedByColumns(EntryList list, Memory values, boolean perLane, Memory x, int from, int to) {
        for (int left = to; left > from; left--) {
            int j = left - 1;
            Value sum = at(x, j);
            for (int next = list.starts[j + 1], first = list.starts[j]; next > first; next--) {
                int p = next - 1;
                sum = eliminate(sum, mirrored(list, values, p, perLane), at(x, list.rows[p]));
            }
            put(x, j, sum);
        }
    }

    @Inline
    private static boolean hasColumnsOf(int length, EntryList list, int from, int to) {
        return list.starts[to] - list.starts[from] >= length * (to - from);
    }

    private static Value mirrored(EntryList list, Memory values, int p, boolean perLane) {
        Value entry = coefficient(values, list.offset + p, perLane);
        if (Value.parts() == 2 && list.hermitian) {
            entry = entry.conjugate();
        }
        return entry;
    }

    /** x(j) /= divisors(j). */
    public void divide(Memory divisors, boolean perLane, Memory x, int from, int to) {
        for (int j = from; j < to; j++) {
            put(x, j, at(x, j).dividedBy(coefficient(divisors, j, perLane)));
        }
    }
}
