package dev.ladder.internal.cpu.banded.partition;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.Crout;
import dev.ladder.internal.cpu.banded.elimination.Sides;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** The arithmetic of a {@link Partition}. */
@Template(twoScalars = true)
final class Condensation {
    static final Variants<Condensation> VARIANTS = Variants.of(Condensation.class);

    /**
     * The other entries of a row sum to less than this share of its diagonal one. Then influence dies away within a few
     * dozen rows, and so do rounding errors.
     */
    private static final double DOMINANCE = 1 - 0x1p-10;

    /** Returns a size such that two numbers between it and its inverse have a product well within the range. */
    static double moderate(ElementType<?> type) {
        return type.isSinglePrecision() ? 0x1p50 : 0x1p480;
    }

    /**
     * Eliminates all unknowns of a band of one pack but the first and last, whose rows become neighbours in a tridiagonal
     * system. Row 0 must be normalised. Returns whether all rows are dominant, with pivots of a moderate size. The largest
     * |y| is left in the place of the gains.
     *
     * <p>Row i becomes {@code spike x_0 + x_i + c x_(i+1) = y}, and row 0 {@code corner x_0 + reach x_(i+1) = top}.
     */
    boolean condense(Band band, Sides sides, double moderate) {
        Memory a = band.memory;
        Memory x = sides.memory();
        int lanes = Value.lanes();
        int lowers = band.diagonal(-1);
        int diagonals = band.diagonal(0);
        int uppers = band.diagonal(1);
        int start = sides.start();
        int last = band.end() - lanes;
        Value corner = Value.constant(1);
        Value reach = Value.loadPack(a, uppers);
        Value top = Value.loadPack(x, start);
        Value spike = Value.constant(-1);
        Value c = Value.constant(0);
        Value y = c;
        Real peak = Real.of(0);
        for (int at = lanes; at < last + lanes; at += lanes) {
            Value lower = Value.loadPack(a, lowers + at);
            Value diagonal = Value.loadPack(a, diagonals + at);
            Value upper = Value.loadPack(a, uppers + at);
            Value inverse = diagonal.minusProduct(lower, c).reciprocal();
            Value left = lower.times(inverse);
            c = upper.times(inverse);
            y = Value.loadPack(x, start + at).minusProduct(lower, y).times(inverse);
            spike = flush(left.negate().times(spike));
            peak = peak.larger(y.magnitude());
            if (at < last) {
                corner = corner.minusProduct(reach, spike);
                top = top.minusProduct(reach, y);
                reach = flush(reach.negate().times(c));
            }
            if (!isSound(lower, diagonal, upper, inverse, moderate)) {
                return false;
            }
        }
        corner.storePack(a, diagonals);
        reach.storePack(a, uppers);
        top.storePack(x, start);
        spike.storePack(a, lowers + last);
        Value.constant(1).storePack(a, diagonals + last);
        c.storePack(a, uppers + last);
        y.storePack(x, start + last);
        Crout.keep(peak, a, band.gains());
        return true;
    }

    /** Divides row 0 by its diagonal entry. Returns whether it is dominant, and that entry of a moderate size. */
    boolean normaliseFirstRow(Band band, Sides sides, double moderate) {
        Value lower = Value.loadPack(band.memory, band.diagonal(-1));
        Value diagonal = Value.loadPack(band.memory, band.diagonal(0));
        Value upper = Value.loadPack(band.memory, band.diagonal(1));
        Value inverse = diagonal.reciprocal();
        lower.times(inverse).storePack(band.memory, band.diagonal(-1));
        upper.times(inverse).storePack(band.memory, band.diagonal(1));
        Value.loadPack(sides.memory(), sides.start()).times(inverse).storePack(sides.memory(), sides.start());
        return isSound(lower, diagonal, upper, inverse, moderate);
    }

    /** Returns the largest magnitude in some finite packs. */
    double peak(Memory memory, int from, int to) {
        Real peak = Real.of(0);
        for (int at = from; at < to; at += Value.lanes()) {
            peak = peak.larger(Value.loadPack(memory, at).magnitude());
        }
        double largest = 0;
        for (int lane = 0; lane < Value.lanes(); lane++) {
            largest = Math.max(largest, peak.lane(lane));
        }
        return largest;
    }

    private static boolean isSound(Value lower, Value diagonal, Value upper, Value inverse, double moderate) {
        Real size = inverse.magnitude();
        return Crout.isDominant(diagonal, lower.magnitude().plus(upper.magnitude()), inverse, DOMINANCE)
                .and(Real.of(1 / moderate).lessThan(size).and(size.lessThan(Real.of(moderate))))
                .and(Crout.keepsDigits(lower, lower.times(inverse)))
                .and(Crout.keepsDigits(upper, upper.times(inverse)))
                .all();
    }

    /** The fill decays geometrically, and would slow the arithmetic once subnormal. */
    private static Value flush(Value entry) {
        return entry.blend(Value.constant(0), entry.magnitude().lessThan(Real.of(16 * Crout.tiny())));
    }
}
