package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** Column j is x = G(:, j), less L(:, k) x(k) for each entry k of U(:, j) in turn. */
@Template(widest = Template.Width.TWO_VECTORS)
final class ColumnTemplate implements ColumnKernel {
    @Override
    public void lu(ColumnFactors factors, Memory values, Memory x, int from, int to) {
        ColumnSchedule schedule = factors.schedule;
        Memory entries = factors.entries;
        int[] columnOrder = schedule.structure.columnOrder();
        int[] pointers = schedule.structure.entries().pattern().pointers();
        int[] rows = schedule.structure.entries().pattern().indices();
        Real worst = Real.load(factors.instabilities, 0);
        int[] blockStarts = schedule.structure.blockStarts();
        int block = schedule.blockOf(from);
        for (int j = from; j < to; j++) {
            block += j == blockStarts[block + 1] ? 1 : 0;
            Real given = Real.of(0);
            for (int p = pointers[columnOrder[j]], end = pointers[columnOrder[j] + 1]; p < end; p++) {
                int row = schedule.positions[rows[p]];
                Value entry = at(values, p).scaledBy(Real.of(schedule.scales[row]));
                put(x, row, entry);
                given = given.plus(entry.magnitude());
            }
            int upperEnd = schedule.upperStarts[j + 1];
            Real upper = Real.of(0);
            for (int p = schedule.upperStarts[j]; p < upperEnd; p++) {
                int k = schedule.upperRows[p];
                Value u = take(x, k);
                put(entries, schedule.upperOffset + p, u);
                upper = upper.plus(u.magnitude());
                if (k >= blockStarts[block]) {
                    apply(schedule, entries, x, schedule.lowerStarts[k], schedule.lowerStarts[k + 1], u);
                }
            }
            Value pivot = take(x, j);
            put(factors.pivots, j, pivot);
            Value reciprocal = pivot.reciprocal();
            upper = upper.plus(pivot.magnitude());
            for (int p = schedule.upperOffset + schedule.upperStarts[j]; p < schedule.upperOffset + upperEnd; p++) {
                put(entries, p, at(entries, p).times(reciprocal));
            }
            Real multipliers = storeLower(schedule, entries, x, j, pivot, reciprocal);
            // Zero, unless the pivot is zero or dividing by it overflows.
            Real poison = upper.times(reciprocal.magnitude()).times(Real.of(0));
            worst = worst.max(multipliers.plus(upper.dividedBy(given)).plus(poison));
        }
        worst.store(factors.instabilities, 0);
    }

    @Override
    public void cholesky(ColumnFactors factors, Memory values, Memory x, int[] cursors, int from, int to) {
        ColumnSchedule schedule = factors.schedule;
        Memory entries = factors.entries;
        int[] columnOrder = schedule.structure.columnOrder();
        int[] pointers = schedule.structure.entries().pattern().pointers();
        int[] rows = schedule.structure.entries().pattern().indices();
        Real worst = Real.load(factors.instabilities, 0);
        for (int j = from; j < to; j++) {
            // Entries above the diagonal land in rows that are never read again.
            for (int p = pointers[columnOrder[j]], end = pointers[columnOrder[j] + 1]; p < end; p++) {
                put(x, schedule.positions[rows[p]], at(values, p));
            }
            for (int p = schedule.upperStarts[j], end = schedule.upperStarts[j + 1]; p < end; p++) {
                int k = schedule.upperRows[p];
                int first = cursors[k]++;
                Value u = at(entries, first)
                        .conjugate()
                        .scaledBy(at(factors.pivots, k).re());
                apply(schedule, entries, x, first, schedule.lowerStarts[k + 1], u);
            }
            Real real = at(x, j).re();
            Value pivot = Value.of(real, Real.of(0));
            put(factors.pivots, j, pivot);
            for (int p = schedule.lowerStarts[j], end = schedule.lowerStarts[j + 1]; p < end; p++) {
                Value entry = take(x, schedule.lowerRows[p]);
                put(entries, p, Value.of(entry.re().dividedBy(real), entry.im().dividedBy(real)));
            }
            worst = Real.of(Double.NaN).blend(worst, Real.of(0).lessThan(real).and(real.isFinite()));
        }
        worst.store(factors.instabilities, 0);
    }

    private static void apply(ColumnSchedule schedule, Memory entries, Memory x, int from, int to, Value u) {
        for (int q = from; q < to; q++) {
            int row = schedule.lowerRows[q];
            put(x, row, Packs.eliminate(at(x, row), at(entries, q), u));
        }
    }

    /** Returns the sum of the multipliers' magnitudes. */
    private static Real storeLower(
            ColumnSchedule schedule, Memory entries, Memory x, int j, Value pivot, Value reciprocal) {
        Real sum = Real.of(0);
        for (int p = schedule.lowerStarts[j], end = schedule.lowerStarts[j + 1]; p < end; p++) {
            Value multiplier = Packs.multiplier(take(x, schedule.lowerRows[p]), pivot, reciprocal);
            put(entries, p, multiplier);
            sum = sum.plus(multiplier.magnitude());
        }
        return sum;
    }

    private static Value take(Memory x, int row) {
        Value entry = at(x, row);
        put(x, row, Value.constant(0));
        return entry;
    }
}
