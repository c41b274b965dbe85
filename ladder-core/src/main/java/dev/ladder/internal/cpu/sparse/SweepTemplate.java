package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.ColumnSchedule.firstPageEnd;
import static dev.ladder.internal.cpu.sparse.ColumnSchedule.lastPageStart;
import static dev.ladder.internal.cpu.sparse.ColumnSchedule.page;
import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.coefficient;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/**
 * A plain sweep is one loop over entries, so the lengths of columns cost no mispredicted branches. Descending loops test
 * with {@code >}: HotSpot stops optimising one that tests with {@code >=} once it has found it empty.
 */
@Template(widest = Template.Width.TWO_VECTORS)
final class SweepTemplate implements SweepKernel {
    /** From this many entries in a column, a sum kept in a register is worth a loop of its own. */
    private static final int LONG_COLUMN = 4;

    @Override
    public void lower(ColumnFactors factors, Memory x, int from, int to) {
        for (int first = from; first < to; first = firstPageEnd(first, to)) {
            lowerPage(factors, x, first, firstPageEnd(first, to));
        }
    }

    private void lowerPage(ColumnFactors factors, Memory x, int from, int to) {
        ColumnSchedule schedule = factors.schedule;
        int page = page(from);
        for (int p = schedule.lowerStarts[from], end = schedule.lowerStarts[to]; p < end; p++) {
            int row = schedule.lowerRows[p];
            Value entry = coefficient(factors.entries, p, factors.perLane);
            put(x, row, Packs.eliminate(at(x, row), entry, at(x, page | schedule.lowerColumns[p])));
        }
    }

    @Override
    public void upper(ColumnFactors factors, Memory x, int from, int to) {
        for (int end = to; end > from; end = lastPageStart(from, end)) {
            upperPage(factors, x, lastPageStart(from, end), end);
        }
    }

    private void upperPage(ColumnFactors factors, Memory x, int from, int to) {
        ColumnSchedule schedule = factors.schedule;
        int page = page(from);
        for (int next = schedule.upperStarts[to], first = schedule.upperStarts[from]; next > first; next--) {
            int p = next - 1;
            int row = schedule.upperRows[p];
            Value entry = coefficient(factors.entries, schedule.upperOffset + p, factors.perLane);
            put(x, row, Packs.eliminate(at(x, row), entry, at(x, page | schedule.upperColumns[p])));
        }
    }

    @Override
    public void lowerTransposed(ColumnFactors factors, Memory x, int from, int to) {
        int[] starts = factors.schedule.lowerStarts;
        for (int end = to; end > from; end = lastPageStart(from, end)) {
            int first = lastPageStart(from, end);
            if ((starts[end] - starts[first]) / LONG_COLUMN < end - first) {
                lowerTransposedByEntries(factors, x, page(first), starts[first], starts[end]);
            } else {
                lowerTransposedByColumns(factors, x, first, end);
            }
        }
    }

    private void lowerTransposedByEntries(ColumnFactors factors, Memory x, int page, int first, int end) {
        ColumnSchedule schedule = factors.schedule;
        for (int next = end; next > first; next--) {
            int p = next - 1;
            int j = page | schedule.lowerColumns[p];
            put(x, j, Packs.eliminate(at(x, j), mirroredEntry(factors, p), at(x, schedule.lowerRows[p])));
        }
    }

    private static Value mirroredEntry(ColumnFactors factors, int p) {
        Value entry = coefficient(factors.entries, p, factors.perLane);
        if (Value.parts() == 2 && factors.schedule.hermitian) {
            entry = entry.conjugate();
        }
        return entry;
    }

    private void lowerTransposedByColumns(ColumnFactors factors, Memory x, int from, int to) {
        ColumnSchedule schedule = factors.schedule;
        for (int unsolved = to; unsolved > from; unsolved--) {
            int j = unsolved - 1;
            Value sum = at(x, j);
            // The nearest rows were solved last, so they come last.
            for (int next = schedule.lowerStarts[j + 1], first = schedule.lowerStarts[j]; next > first; next--) {
                int p = next - 1;
                sum = Packs.eliminate(sum, mirroredEntry(factors, p), at(x, schedule.lowerRows[p]));
            }
            put(x, j, sum);
        }
    }

    @Override
    public void upperTransposed(ColumnFactors factors, Memory x, int from, int to) {
        ColumnSchedule schedule = factors.schedule;
        for (int j = from; j < to; j++) {
            Value sum = at(x, j);
            for (int p = schedule.upperStarts[j], end = schedule.upperStarts[j + 1]; p < end; p++) {
                Value entry = coefficient(factors.entries, schedule.upperOffset + p, factors.perLane);
                sum = Packs.eliminate(sum, entry, at(x, schedule.upperRows[p]));
            }
            put(x, j, sum);
        }
    }

    @Override
    public void diagonal(ColumnFactors factors, Memory x) {
        for (int j = 0, order = factors.schedule.order; j < order; j++) {
            put(x, j, at(x, j).dividedBy(coefficient(factors.pivots, j, factors.perLane)));
        }
    }
}
