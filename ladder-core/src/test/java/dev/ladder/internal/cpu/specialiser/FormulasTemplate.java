package dev.ladder.internal.cpu.specialiser;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

final class FormulasTemplate implements Formulas {
    @Override
    public void divide(Memory a, Memory b, Memory quotient, int length) {
        for (int i = 0; i < length; i += Value.lanes()) {
            Value.load(a, i).dividedBy(Value.load(b, i)).store(quotient, i);
        }
    }

    @Override
    public void invert(Memory a, Memory inverse, int length) {
        for (int i = 0; i < length; i += Value.lanes()) {
            Value.load(a, i).reciprocal().store(inverse, i);
        }
    }

    @Override
    public void recur(Memory a, Memory b, Memory term, int length, int steps) {
        for (int i = 0; i < length; i += Value.lanes()) {
            Value first = Value.load(a, i);
            Value last = term(first, Value.load(b, i), steps).plus(first).minus(first);
            last.blend(last.negate(), Real.of(0).lessThan(last.re())).store(term, i);
        }
    }

    /** Assigns its arguments, returns early and swaps values. */
    private static Value term(Value older, Value newer, int steps) {
        if (steps == 0) {
            return older;
        }
        while (--steps > 0) {
            Value sum = steps % 2 == 0 ? older.plus(newer) : newer.plusProduct(Value.constant(1), older);
            older = newer;
            newer = sum;
        }
        return newer;
    }
}
