package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** A strip's multipliers stay in registers. Long and short strips have a loop each; a loop for each number of rows would make the complex variants too large for the first-tier compiler, whose profile the second needs. */
final class StripTemplate implements StripKernel {
    @Override
    public boolean apply(Tape tape, int from, int to, ColumnFactors factors, Memory work) {
        Memory entries = factors.entries;
        int firstLower = factors.schedule.lowerStarts[tape.from()];
        char[] lists = tape.lists();
        // Reading each array once here lets the compiler take its fields and their checks out of the loop.
        Value _ = at(work, 0);
        Value _ = at(entries, 0);
        Real sum = Real.of(0);
        int next = from;
        while (next < to) {
            int shape = lists[next];
            int q = lists[next + 3] << Character.SIZE | lists[next + 2];
            Value pivot = at(work, lists[next + 1]);
            Value reciprocal = Value.parts() == 1 ? pivot : pivot.reciprocal();
            next += Tape.STRIP_HEADER;
            int end = next + (shape >> Tape.LENGTH_SHIFT);
            int place = q - firstLower;
            // With a constant stride, the compiler would unroll loops of very few turns.
            int stride = shape & Tape.STRIDE_MASK;
            if (stride > 3) {
                Value l0 = multiplier(entries, q, work, place, 0, pivot, reciprocal);
                Value l1 = multiplier(entries, q, work, place, 1, pivot, reciprocal);
                Value l2 = multiplier(entries, q, work, place, 2, pivot, reciprocal);
                Value l3 = stride > 4 ? multiplier(entries, q, work, place, 3, pivot, reciprocal) : l2;
                sum = sum.plus(l0.magnitude().plus(l1.magnitude()).plus(l2.magnitude()).plus(l3.magnitude()));
                for (; next < end; next += stride) {
                    Value u = at(work, lists[next]);
                    subtract(work, lists[next + 1], l0, u);
                    subtract(work, lists[next + 2], l1, u);
                    subtract(work, lists[next + 3], l2, u);
                    if (stride > 4) {
                        subtract(work, lists[next + 4], l3, u);
                    }
                }
            } else {
                Value l0 = multiplier(entries, q, work, place, 0, pivot, reciprocal);
                Value l1 = stride > 2 ? multiplier(entries, q, work, place, 1, pivot, reciprocal) : l0;
                sum = sum.plus(l0.magnitude().plus(l1.magnitude()));
                for (; next < end; next += stride) {
                    Value u = at(work, lists[next]);
                    subtract(work, lists[next + 1], l0, u);
                    if (stride > 2) {
                        subtract(work, lists[next + 2], l1, u);
                    }
                }
            }
        }
        return sum.lessThan(Real.of(factors.schedule.structure.instabilityLimit())).all();
    }

    /** Returns a strip's multiplier. Unless an earlier run has done so, which a negative place says, computes and stores it. */
    private static Value multiplier(Memory entries, int q, Memory work, int place, int row, Value pivot, Value reciprocal) {
        if (place < 0) {
            return at(entries, q + row);
        }
        Value multiplier = Packs.multiplier(at(work, place + row), pivot, reciprocal);
        put(entries, q + row, multiplier);
        return multiplier;
    }

    private static void subtract(Memory work, int place, Value l, Value u) {
        put(work, place, Packs.eliminate(at(work, place), l, u));
    }
}
