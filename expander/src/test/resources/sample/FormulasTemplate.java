package sample;

import dev.ladder.expander.Formulas;
import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

@Template(
        anyMemory = true,
        parameters = {0, 1, 2, 3, 4, 5})
public final class FormulasTemplate implements Formulas {
    public static final Variants<Formulas> VARIANTS = Variants.of(FormulasTemplate.class);

    private static final int PARAMETER = Variants.parameter();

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

    @Override
    public int mix(int unknown) {
        return mix(PARAMETER, unknown);
    }

    /** Is also called as javac wrote it. */
    @Inline
    public static int mix(int known, int unknown) {
        int side = known <= 2 ? -known : known % 2 == 0 ? 4 : Math.min(unknown, 4);
        int sum = (side * 3 - 1) & 14;
        for (int i = 0; known > 1 && i < unknown; i++) {
            if (known == 3 || i == 2) {
                continue;
            }
            if (known >= 5) {
                return sum + 100;
            }
            sum += known != 4 && unknown > 3 ? i : side;
        }
        do {
            sum += switch (unknown % 3) {
                case 0 -> known < 1 ? 7 : 8;
                case 1 -> side;
                default -> -side;
            };
        } while (known == 1 && --unknown > 0);
        return sum;
    }

    @Override
    public double first(Memory a, int index) {
        Value loaded = Value.load(a, index); // The line of the call.
        return loaded.re().lane(0);
    }
}
