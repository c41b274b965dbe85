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
 * Subtracts from y the product of x with the columns {@code from} to {@code to - 1} of a sparse matrix M, for one vector
 * in each lane. The lanes share M, unless it is {@code perLane}. If x is y and M is strictly triangular, that solves with
 * I + M. Descending loops test with {@code >}: HotSpot stops optimising one with {@code >=} once it has found it empty.
 */
@Template(widest = Template.Width.TWO_VECTORS)
public final class ProductKernel {
    public static final Variants<ProductKernel> VARIANTS = Variants.of(ProductKernel.class);

    /** From this many entries in a column, a sum kept in a register is worth a loop of its own. */
    private static final int LONG_COLUMN = 4;

    /** y -= M x, from the first entry on. */
    public void forward(EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        for (int start = from; start < to; start = EntryList.callEnd(start, to)) {
            int end = EntryList.callEnd(start, to);
            forwardByEntries(list, values, perLane, x, y, start, end);
        }
    }

    private void forwardByEntries(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        int page = EntryList.page(from);
        for (int p = list.starts[from], end = list.starts[to]; p < end; p++) {
            int i = list.rows[p];
            put(
                    y,
                    i,
                    eliminate(at(y, i), coefficient(values, list.offset + p, perLane), at(x, page | list.columns[p])));
        }
    }

    /** y -= M x, from the last entry back. */
    public void backward(EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        for (int end = to; end > from; end = EntryList.callStart(from, end)) {
            int start = EntryList.callStart(from, end);
            backwardByEntries(list, values, perLane, x, y, start, end);
        }
    }

    private void backwardByEntries(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        int page = EntryList.page(from);
        for (int next = list.starts[to], first = list.starts[from]; next > first; next--) {
            int p = next - 1;
            int i = list.rows[p];
            put(
                    y,
                    i,
                    eliminate(at(y, i), coefficient(values, list.offset + p, perLane), at(x, page | list.columns[p])));
        }
    }

    /** y -= Mᵀ x, from the first entry on. */
    public void forwardTransposed(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        for (int start = from; start < to; start = EntryList.callEnd(start, to)) {
            int end = EntryList.callEnd(start, to);
            if (hasLongColumns(list, start, end)) {
                forwardTransposedByColumns(list, values, perLane, x, y, start, end);
            } else {
                forwardTransposedByEntries(list, values, perLane, x, y, start, end);
            }
        }
    }

    private void forwardTransposedByEntries(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        int page = EntryList.page(from);
        for (int p = list.starts[from], end = list.starts[to]; p < end; p++) {
            int j = page | list.columns[p];
            put(y, j, eliminate(at(y, j), mirrored(list, values, p, perLane), at(x, list.rows[p])));
        }
    }

    private void forwardTransposedByColumns(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        for (int j = from; j < to; j++) {
            Value sum = at(y, j);
            for (int p = list.starts[j], end = list.starts[j + 1]; p < end; p++) {
                sum = eliminate(sum, mirrored(list, values, p, perLane), at(x, list.rows[p]));
            }
            put(y, j, sum);
        }
    }

    /** y -= Mᵀ x, from the last entry back. */
    public void backwardTransposed(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        for (int end = to; end > from; end = EntryList.callStart(from, end)) {
            int start = EntryList.callStart(from, end);
            if (hasLongColumns(list, start, end)) {
                backwardTransposedByColumns(list, values, perLane, x, y, start, end);
            } else {
                backwardTransposedByEntries(list, values, perLane, x, y, start, end);
            }
        }
    }

    private void backwardTransposedByEntries(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        int page = EntryList.page(from);
        for (int next = list.starts[to], first = list.starts[from]; next > first; next--) {
            int p = next - 1;
            int j = page | list.columns[p];
            put(y, j, eliminate(at(y, j), mirrored(list, values, p, perLane), at(x, list.rows[p])));
        }
    }

    private void backwardTransposedByColumns(
            EntryList list, Memory values, boolean perLane, Memory x, Memory y, int from, int to) {
        for (int left = to; left > from; left--) {
            int j = left - 1;
            Value sum = at(y, j);
            for (int next = list.starts[j + 1], first = list.starts[j]; next > first; next--) {
                int p = next - 1;
                sum = eliminate(sum, mirrored(list, values, p, perLane), at(x, list.rows[p]));
            }
            put(y, j, sum);
        }
    }

    @Inline
    private static boolean hasLongColumns(EntryList list, int from, int to) {
        return list.starts[to] - list.starts[from] >= LONG_COLUMN * (to - from);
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
