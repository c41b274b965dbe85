package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import java.lang.reflect.Array;

/** The loops of {@link ArrayKernel}. */
@Template(widest = Template.Width.SCALAR)
final class ArrayTemplate implements ArrayKernel {
    @Override
    public boolean solve(Object[] diagonals, boolean pivoted, Object b, Object x, Object pivots) {
        Object lowers = diagonals[0];
        Object mains = diagonals[1];
        Object uppers = diagonals[2];
        int order = Array.getLength(b);
        int omitted = order - Array.getLength(lowers);
        Value pivot = get(mains, 0);
        Value y = get(b, 0);
        for (int row = 1; row < order; row++) {
            set(pivots, row - 1, pivot);
            set(x, row - 1, y);
            Value lower = get(lowers, row - omitted);
            if (pivoted && InOrder.exceeds(lower, pivot).any()) {
                return false;
            }
            Value multiplier = lower.dividedBy(pivot);
            pivot = get(mains, row).minusProduct(multiplier, get(uppers, row - 1));
            y = get(b, row).minusProduct(multiplier, y);
        }
        Value zero = Value.constant(0);
        Value solved = y.dividedBy(pivot);
        Value witness = pivot.times(solved);
        set(x, order - 1, solved.plus(zero));
        for (int below = order - 1; below > 0; below--) {
            pivot = get(pivots, below - 1);
            solved = get(x, below - 1)
                    .minusProduct(get(uppers, below - 1), solved)
                    .dividedBy(pivot);
            set(x, below - 1, solved.plus(zero));
            witness = witness.plusProduct(pivot, solved);
        }
        return witness.isFinite().all();
    }

    private static Value get(Object array, int index) {
        return Value.constant(Real.readArray(array, index));
    }

    private static void set(Object array, int index, Value value) {
        Real.writeArray(array, index, value.re().lane(0));
    }
}
