package dev.ladder.internal.cpu.banded.tridiagonal;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.Crout;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Solves for one right-hand side in an array with the factors of one tridiagonal matrix, in the form of {@link Crout}.
 *
 * <p>Each sweep is a recurrence v(k) = f(k, v(k - 1)), whose time is its latency. For a dominant matrix it soon forgets
 * its start. So a second chain runs beside the first, from a guess of zero somewhat before the middle. The first goes on
 * until it meets a value that the second has found, since all later ones then agree too. The bits are those of one pass.
 */
@Template(widest = Template.Width.SCALAR)
final class LineSubstitution {
    static final Variants<LineSubstitution> VARIANTS = Variants.of(LineSubstitution.class);

    /** A second chain that saves fewer rows does not pay. */
    private static final int LEAST_LEAD = 24;

    /** Returns how many rows ahead the second chain should start, or 0 for none. Any number gives the same solution. */
    int lead(Band band) {
        int middle = band.order >> 1;
        Real negligible = Real.of(Real.bytes() == Float.BYTES ? 0x1p-25 : 0x1p-54);
        Real down = Real.of(1);
        Real up = Real.of(1);
        for (int rows = 1; rows < band.order - 2 * LEAST_LEAD; rows++) {
            int row = (rows & 1) == 0 ? middle + (rows >> 1) : middle - 1 - (rows >> 1);
            down = down.times(entry(band, -1, row).times(entry(band, 0, row)).magnitude());
            up = up.times(entry(band, 1, row).magnitude());
            if (down.larger(up).lessThan(negligible).all()) {
                return (band.order - rows) >> 1;
            }
        }
        return 0;
    }

    private static Value entry(Band band, int offset, int row) {
        return Value.loadPack(band.memory, band.diagonal(offset) + row);
    }

    /**
     * Overwrites the array x, given work space y. Returns false if it cannot vouch for the solution; x then holds the right-hand
     * side, or else has overflowed.
     */
    boolean solve(FactoredLine a, Object x, Memory y) {
        Band band = a.band;
        if (a.lead > 0) {
            forwardTwice(a, x, y);
        }
        forward(a, x, y);
        Real bound = Crout.kept(band.memory, band.bounds());
        Real least = Crout.leastPeak(bound, Crout.kept(band.memory, band.gains()), a.pivoted);
        if (!Crout.vouches(least, y, 0, band.order - 1, 1).all()) {
            return false;
        }
        if (a.lead > 0) {
            backwardTwice(a, x, y);
        }
        backward(a, x, y);
        return load(x, 0).isFinite().all();
    }

    private static void forwardTwice(FactoredLine a, Object x, Memory y) {
        int lead = a.lead;
        int end = a.order - lead;
        Value first = Value.constant(0);
        Value second = first;
        for (int row = 0; row < end; row++) {
            first = down(first, a, x, row);
            second = down(second, a, x, row + lead);
            first.storePack(y, row);
            second.storePack(y, row + lead);
        }
    }

    /** Takes the first chain on, to the end if it is the only one. */
    private static void forward(FactoredLine a, Object x, Memory y) {
        int lead = a.lead;
        int from = lead == 0 ? 0 : a.order - lead;
        Value v = lead == 0 ? Value.constant(0) : Value.loadPack(y, from - 1);
        for (int row = from; row < a.order; row++) {
            v = down(v, a, x, row);
            if (lead > 0 && v.minus(Value.loadPack(y, row)).isZero().all()) {
                break;
            }
            v.storePack(y, row);
        }
    }

    private static void backwardTwice(FactoredLine a, Object x, Memory y) {
        int lead = a.lead;
        Value first = Value.constant(0);
        Value second = first;
        for (int row = a.order - lead - 1; row > -1; row--) {
            first = up(first, a, y, row + lead);
            second = up(second, a, y, row);
            store(first, x, row + lead);
            store(second, x, row);
        }
    }

    private static void backward(FactoredLine a, Object x, Memory y) {
        int lead = a.lead;
        int end = lead == 0 ? a.order : lead;
        Value v = lead == 0 ? Value.constant(0) : load(x, end);
        for (int row = end - 1; row > -1; row--) {
            v = up(v, a, y, row);
            if (lead > 0 && v.minus(load(x, row)).isZero().all()) {
                break;
            }
            store(v, x, row);
        }
    }

    private static Value down(Value above, FactoredLine a, Object x, int row) {
        return load(x, row).minusProduct(Value.loadPack(a.lowers, row), above).times(Value.loadPack(a.inverses, row));
    }

    private static Value up(Value below, FactoredLine a, Memory y, int row) {
        return Value.loadPack(y, row).minusProduct(Value.loadPack(a.uppers, row), below);
    }

    private static Value load(Object x, int row) {
        return Value.parts() == 1
                ? Value.constant(Real.readArray(x, row))
                : Value.of(Real.of(Real.readArray(x, 2 * row)), Real.of(Real.readArray(x, 2 * row + 1)));
    }

    /** Adding 0 turns -0 into 0, as all methods do. */
    private static void store(Value v, Object x, int row) {
        Value entry = v.plus(Value.constant(0));
        Real.writeArray(x, Value.parts() * row, entry.re().lane(0));
        if (Value.parts() == 2) {
            Real.writeArray(x, 2 * row + 1, entry.im().lane(0));
        }
    }
}
