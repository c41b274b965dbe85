package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** It does the arithmetic of {@link ColumnTemplate}, in the same order for each entry. */
final class TapeTemplate implements TapeKernel {
    /** One entry of G in so many is looked at for its size, unless growth is suspected. */
    private static final int SAMPLING = 16;

    /** No limit on growth or multipliers is as low as this. */
    private static final double HARMLESS = 64;

    /** Gathering rows for vectors pays from this many columns. */
    private static final int LEAST_VECTOR_WIDTH = 8;

    @Override
    public void load(Tape tape, Memory values, Memory work) {
        int[] slots = tape.slots();
        int[] loads = tape.loads();
        for (int i = 0; i < slots.length; i++) {
            put(work, loads[i] & Tape.LOW_HALF, scaled(values, slots[i], loads[i]));
        }
    }

    private static Value scaled(Memory values, int slot, int load) {
        double scale = Double.longBitsToDouble((long) (load >>> Tape.HALF) << (Double.PRECISION - 1));
        return at(values, slot).scaledBy(Real.of(scale));
    }

    @Override
    public boolean eliminate(Tape tape, ColumnFactors factors, Memory work, Memory dense) {
        Memory entries = factors.entries;
        SupernodeKernel alongRows = factors.alongRows;
        int firstLower = factors.schedule.lowerStarts[tape.from()];
        int[] ends = tape.stepEnds();
        int[] columns = tape.columns();
        int single = 0;
        int column = 0;
        int division = 0;
        boolean harmless = true;
        for (int step = 0; step < ends.length; step += 3) {
            updateSingly(tape.singles(), single, ends[step] / 2, entries, work);
            single = ends[step] / 2;
            for (; column < ends[step + 1]; column += 4) {
                if (Value.lanes() == 1
                        && alongRows != null
                        && (columns[column] & Tape.LOW_HALF) >= LEAST_VECTOR_WIDTH
                        && columns[column + 1] >= factors.rowLanes) {
                    alongRows.update(tape, column, entries, work, dense);
                } else {
                    updateInGroups(tape, column, entries, work);
                }
            }
            harmless &= divide(tape.divisions(), division, ends[step + 2], entries, firstLower, work);
            division = ends[step + 2];
        }
        return harmless;
    }

    private void updateInGroups(Tape tape, int instruction, Memory entries, Memory work) {
        int[] columns = tape.columns();
        int left = columns[instruction] & Tape.LOW_HALF;
        int place = columns[instruction] >>> Tape.HALF;
        int first = columns[instruction + 1];
        int length = columns[instruction + 2];
        int from = columns[instruction + 3];
        // The columns left after a group are rows of it.
        while (left >= 4) {
            left -= 4;
            updateByFour(tape.places(), from - left, length + left, entries, first, work, place);
            first += 4 * (length + left) + 6;
            place += 4;
        }
        if (left >= 2) {
            left -= 2;
            updateByTwo(tape.places(), from - left, length + left, entries, first, work, place);
            first += 2 * (length + left) + 1;
            place += 2;
        }
        if (left == 1) {
            updateByOne(tape.places(), from, length, entries, first, work, place);
        }
    }

    private void updateSingly(long[] singles, int from, int to, Memory entries, Memory work) {
        for (int i = from; i < to; i++) {
            int target = (int) singles[i] & Tape.LOW_HALF;
            Value u = at(work, (int) singles[i] >>> Tape.HALF);
            put(work, target, Packs.eliminate(at(work, target), at(entries, (int) (singles[i] >>> Integer.SIZE)), u));
        }
    }

    private void updateByOne(char[] places, int from, int length, Memory entries, int first, Memory work, int place) {
        Value u = at(work, place);
        for (int i = 0; i < length; i++) {
            int target = places[from + i];
            put(work, target, Packs.eliminate(at(work, target), at(entries, first + i), u));
        }
    }

    private void updateByTwo(char[] places, int from, int length, Memory entries, int first, Memory work, int place) {
        int q0 = first + 1;
        int q1 = q0 + length;
        Value u0 = at(work, place);
        Value u1 = Packs.eliminate(at(work, place + 1), at(entries, first), u0);
        put(work, place + 1, u1);
        for (int i = 0; i < length; i++) {
            int target = places[from + i];
            put(work, target, lessTwo(at(work, target), entries, q0 + i, u0, q1 + i, u1));
        }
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
        Value u3 =
                Packs.eliminate(lessTwo(at(work, place + 3), entries, q0 - 1, u0, q1 - 1, u1), at(entries, q2 - 1), u2);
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

    private boolean divide(int[] divisions, int from, int to, Memory entries, int firstLower, Memory work) {
        boolean harmless = true;
        for (int i = from; i < to; i++) {
            int place = divisions[i] & Tape.LOW_HALF;
            Value pivot = at(work, divisions[i] >>> Tape.HALF);
            Value multiplier = Packs.multiplier(at(work, place), pivot, pivot.reciprocal());
            put(entries, firstLower + place, multiplier);
            if (!multiplier.magnitude().lessThan(Real.of(HARMLESS)).all()) {
                harmless = false;
            }
        }
        return harmless;
    }

    @Override
    public void measureMultipliers(Tape tape, ColumnFactors factors) {
        int[] starts = factors.schedule.lowerStarts;
        Real bound = Real.of(1);
        for (int q = starts[tape.from()], end = starts[tape.to()]; q < end; q++) {
            bound = raised(bound, at(factors.entries, q));
        }
        note(factors, bound.times(Real.of(0.5)));
    }

    private static void note(ColumnFactors factors, Real instability) {
        Real.load(factors.instabilities, 0).max(instability).store(factors.instabilities, 0);
    }

    @Override
    public void finish(Tape tape, ColumnFactors factors, Memory values, Memory work) {
        ColumnSchedule schedule = factors.schedule;
        Memory entries = factors.entries;
        int firstUpper = schedule.upperStarts[tape.from()];
        int upperEnd = schedule.upperStarts[tape.to()];
        int upperShift = schedule.lowerStarts[tape.to()] - schedule.lowerStarts[tape.from()] - firstUpper;
        int pivotShift = upperShift + upperEnd - tape.from();
        Real given = sizeOfGiven(tape, values, SAMPLING);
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
        if (!upper.lessThan(given.times(Real.of(HARMLESS))).all()) {
            given = sizeOfGiven(tape, values, 1);
        }
        // The last term is zero, unless a pivot is zero or too small to invert.
        note(factors, upper.dividedBy(given).plus(inverse.times(Real.of(0))));
    }

    private static Real sizeOfGiven(Tape tape, Memory values, int stride) {
        Real size = Real.of(0);
        for (int i = 0; i < tape.slots().length; i += stride) {
            size = raised(size, scaled(values, tape.slots()[i], tape.loads()[i]));
        }
        return size;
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
