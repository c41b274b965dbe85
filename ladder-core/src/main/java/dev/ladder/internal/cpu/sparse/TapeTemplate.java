package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** It does the arithmetic of {@link ColumnTemplate}, in the same order for each entry. */
final class TapeTemplate implements TapeKernel {
    @Override
    public void load(Tape tape, Memory values, Memory work, Memory gauges) {
        int[] slots = tape.slots();
        int[] loads = tape.loads();
        Real given = Real.of(0);
        for (int i = 0; i < slots.length; i++) {
            double scale = Double.longBitsToDouble((long) (loads[i] >>> Tape.HALF) << (Double.PRECISION - 1));
            Value entry = at(values, slots[i]).scaledBy(Real.of(scale));
            put(work, loads[i] & Tape.LOW_HALF, entry);
            given = raised(given, entry);
        }
        given.store(gauges, Value.lanes());
    }

    @Override
    public void eliminate(Tape tape, Memory entries, Memory work, int firstLower) {
        int[] code = tape.code();
        int next = 0;
        while (next < code.length) {
            int kind = code[next] & Tape.LOW_HALF;
            int place = code[next] >>> Tape.HALF;
            int q = code[next + 1];
            if (kind == Tape.UPDATE_1) {
                next = updateByOne(code, next + 2, entries, q, work, place);
            } else if (kind == Tape.UPDATE_2) {
                next = updateByTwo(code, next + 2, entries, q, work, place);
            } else if (kind == Tape.UPDATE_4) {
                updateByFour(tape.places(), code[next + 3], code[next + 2], entries, q, work, place);
                next += 4;
            } else {
                divide(kind, work, q - firstLower, at(work, place), entries, q);
                next += 2;
            }
        }
    }

    @Inline
    private static int updateByOne(int[] code, int from, Memory entries, int first, Memory work, int place) {
        Value u = at(work, place);
        int next = from;
        int q = first;
        int pair;
        do {
            pair = code[next++];
            int low = pair & Tape.LOW_HALF;
            int high = pair >>> Tape.HALF & (Tape.PLACES - 1);
            put(work, low, Packs.eliminate(at(work, low), at(entries, q), u));
            put(work, high, Packs.eliminate(at(work, high), at(entries, q + 1), u));
            q += 2;
        } while (pair >= 0);
        return next;
    }

    @Inline
    private static int updateByTwo(int[] code, int from, Memory entries, int first, Memory work, int place) {
        Value u0 = at(work, place);
        Value u1 = Packs.eliminate(at(work, place + 1), at(entries, first), u0);
        put(work, place + 1, u1);
        int q0 = first + 1;
        int q1 = code[from];
        int next = from + 1;
        int pair;
        do {
            pair = code[next++];
            int low = pair & Tape.LOW_HALF;
            int high = pair >>> Tape.HALF & (Tape.PLACES - 1);
            put(work, low, lessTwo(at(work, low), entries, q0, u0, q1, u1));
            put(work, high, lessTwo(at(work, high), entries, q0 + 1, u0, q1 + 1, u1));
            q0 += 2;
            q1 += 2;
        } while (pair >= 0);
        return next;
    }

    private void updateByFour(char[] places, int from, int length, Memory entries, int first, Memory work, int place) {
        // Where each column's rows below the supernode start.
        int q0 = first + 3;
        int q1 = q0 + length + 2;
        int q2 = q1 + length + 1;
        int q3 = q2 + length;
        Value u0 = at(work, place);
        Value u1 = Packs.eliminate(at(work, place + 1), at(entries, q0 - 3), u0);
        Value u2 = lessTwo(at(work, place + 2), entries, q0 - 2, u0, q1 - 2, u1);
        Value u3 = Packs.eliminate(lessTwo(at(work, place + 3), entries, q0 - 1, u0, q1 - 1, u1), at(entries, q2 - 1), u2);
        put(work, place + 1, u1);
        put(work, place + 2, u2);
        put(work, place + 3, u3);
        for (int i = 0; i < length; i++) {
            int target = places[from + i];
            Value partial = lessTwo(at(work, target), entries, q0 + i, u0, q1 + i, u1);
            put(work, target, lessTwo(partial, entries, q2 + i, u2, q3 + i, u3));
        }
    }

    private static Value lessTwo(Value x, Memory entries, int q0, Value u0, int q1, Value u1) {
        return Packs.eliminate(Packs.eliminate(x, at(entries, q0), u0), at(entries, q1), u1);
    }

    private static void divide(int kind, Memory work, int place, Value pivot, Memory entries, int q) {
        Value reciprocal = pivot.reciprocal();
        put(entries, q, Packs.multiplier(at(work, place), pivot, reciprocal));
        if (kind >= Tape.DIVIDE_2) {
            put(entries, q + 1, Packs.multiplier(at(work, place + 1), pivot, reciprocal));
            if (kind == Tape.DIVIDE_4) {
                put(entries, q + 2, Packs.multiplier(at(work, place + 2), pivot, reciprocal));
                put(entries, q + 3, Packs.multiplier(at(work, place + 3), pivot, reciprocal));
            }
        }
    }

    @Override
    public void finish(Tape tape, ColumnFactors factors, Memory work) {
        ColumnSchedule schedule = factors.schedule;
        Memory entries = factors.entries;
        Real multipliers = Real.of(1);
        for (int q = schedule.lowerStarts[tape.from()], end = schedule.lowerStarts[tape.to()]; q < end; q++) {
            multipliers = raised(multipliers, at(entries, q));
        }
        int firstUpper = schedule.upperStarts[tape.from()];
        int upperEnd = schedule.upperStarts[tape.to()];
        int upperShift = schedule.lowerStarts[tape.to()] - schedule.lowerStarts[tape.from()] - firstUpper;
        int pivotShift = upperShift + upperEnd - tape.from();
        Real given = Real.load(factors.gauges, Value.lanes());
        Real upper = given;
        Real inverse = Real.of(0);
        for (int j = tape.from(), end = tape.to(); j < end; j++) {
            Value pivot = at(work, pivotShift + j);
            Value reciprocal = pivot.reciprocal();
            put(factors.pivots, j, pivot);
            put(work, pivotShift + j, reciprocal);
            upper = raised(upper, pivot);
            inverse = raised(inverse, reciprocal);
        }
        int[] columns = schedule.upperColumns;
        for (int p = firstUpper; p < upperEnd; p++) {
            Value entry = at(work, upperShift + p);
            put(entries, schedule.upperOffset + p, entry.times(at(work, pivotShift + columns[p])));
            upper = raised(upper, entry);
        }
        Real instability = multipliers.times(Real.of(0.5)).max(upper.dividedBy(given));
        // Zero, unless a pivot is zero or too small to invert.
        Real poison = inverse.times(Real.of(0));
        Real.load(factors.gauges, 0).max(instability.plus(poison)).store(factors.gauges, 0);
    }

    /** Keeps a bound within twice the largest magnitude so far, or NaN. It seldom moves, so it costs one comparison. */
    private static Real raised(Real bound, Value entry) {
        Real magnitude = entry.magnitude();
        Real result = bound;
        if (!magnitude.lessThan(bound).all()) {
            result = bound.max(magnitude.plus(magnitude)).blend(bound, magnitude.lessThan(bound));
        }
        return result;
    }
}
