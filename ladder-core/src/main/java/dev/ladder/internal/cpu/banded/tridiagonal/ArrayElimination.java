package dev.ladder.internal.cpu.banded.tridiagonal;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.banded.elimination.Crout;
import dev.ladder.internal.cpu.runtime.Variants;
import java.lang.reflect.Array;

/** Eliminates one system straight on real arrays. */
@Template(widest = Template.Width.SCALAR)
public final class ArrayElimination {
    public static final Variants<ArrayElimination> VARIANTS = Variants.of(ArrayElimination.class);

    /**
     * Writes the solution to x, given work space {@code cs} of the same length, which is the order and not 0. Returns
     * whether it can vouch for the solution.
     */
    public boolean solve(Object[] diagonals, boolean pivoted, Object b, Object x, Object cs) {
        Object lowers = diagonals[0];
        Object mains = diagonals[1];
        Object uppers = diagonals[2];
        int order = Array.getLength(b);
        int omitted = order - Array.getLength(lowers);
        Value zero = Value.constant(0);
        Value c = zero;
        Value y = zero;
        Real bound = Real.of(0);
        Real gain = Real.of(0);
        for (int row = 0; row < order; row++) {
            Value lower = row == 0 ? zero : get(lowers, row - omitted);
            Value diagonal = get(mains, row);
            Value upper = row == order - 1 ? zero : get(uppers, row);
            Value t = lower.times(c);
            Value pivot = diagonal.minusProduct(lower, c);
            Value inverse = pivot.reciprocal();
            c = upper.times(inverse);
            y = get(b, row).minusProduct(lower, y).times(inverse);
            gain = Crout.gain(gain, inverse);
            bound = Crout.bound(bound, t, diagonal, inverse, Crout.keepsDigits(upper, c));
            set(cs, row, c);
            set(x, row, y);
        }
        Real least = Crout.leastPeak(bound, gain, pivoted);
        boolean reached = false;
        Value solved = zero;
        for (int row = order - 1; row > -1; row--) {
            y = get(x, row);
            reached = reached || !y.magnitude().lessThan(least).any();
            solved = y.minusProduct(get(cs, row), solved);
            set(x, row, solved.plus(zero));
        }
        return reached && least.isFinite().and(solved.isFinite()).all();
    }

    private static Value get(Object array, int index) {
        return Value.constant(Real.readArray(array, index));
    }

    private static void set(Object array, int index, Value value) {
        Real.writeArray(array, index, value.re().lane(0));
    }
}
