package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** The loops of {@link PartitionKernel}. */
@Template
final class PartitionTemplate implements PartitionKernel {
    /** A row is strictly dominant by a margin that rounding cannot take away. */
    private static final double STRICT = 1 - 0x1p-16;

    @Override
    public boolean isDominant(Band band, int from, int to, double tiny) {
        Memory a = band.memory;
        int lowers = band.diagonal(-1);
        int diagonals = band.diagonal(0);
        int uppers = band.diagonal(1);
        for (int at = from; at < to; at += Value.lanes()) {
            if (!isDominant(
                    Value.loadPack(a, lowers + at),
                    Value.loadPack(a, diagonals + at),
                    Value.loadPack(a, uppers + at),
                    tiny)) {
                return false;
            }
        }
        return true;
    }

    /** Row i's subdiagonal entry comes to multiply x_0, and row 0's superdiagonal entry moves along to column i. */
    @Override
    public boolean condense(Band band, Sides sides, double tiny) {
        Memory a = band.memory;
        Memory x = sides.memory();
        int lanes = Value.lanes();
        int lowers = band.diagonal(-1);
        int diagonals = band.diagonal(0);
        int uppers = band.diagonal(1);
        int last = band.end() - lanes;
        Real negligible = Real.of(tiny);
        Value corner = Value.loadPack(a, diagonals);
        Value reach = Value.loadPack(a, uppers);
        Value top = Value.loadPack(x, 0);
        Value spike = Value.loadPack(a, lowers + lanes);
        Value pivot = Value.loadPack(a, diagonals + lanes);
        Value y = Value.loadPack(x, lanes);
        for (int at = lanes; at < last; at += lanes) {
            Value upper = Value.loadPack(a, uppers + at);
            if (!isDominant(Value.loadPack(a, lowers + at), Value.loadPack(a, diagonals + at), upper, tiny)) {
                return false;
            }
            Value inverse = pivot.reciprocal();
            Value lower = Value.loadPack(a, lowers + lanes + at);
            upper = upper.times(inverse);
            spike = flush(spike.times(inverse), negligible);
            y = y.times(inverse);
            corner = corner.minusProduct(reach, spike);
            top = top.minusProduct(reach, y);
            reach = flush(reach.negate().times(upper), corner.magnitude().times(negligible));
            pivot = Value.loadPack(a, diagonals + lanes + at).minusProduct(lower, upper);
            spike = lower.negate().times(spike);
            y = Value.loadPack(x, lanes + at).minusProduct(lower, y);
        }
        corner.storePack(a, diagonals);
        reach.storePack(a, uppers);
        top.storePack(x, 0);
        spike.storePack(a, lowers + last);
        pivot.storePack(a, diagonals + last);
        y.storePack(x, last);
        return true;
    }

    private static boolean isDominant(Value lowerEntry, Value diagonalEntry, Value upperEntry, double tiny) {
        Real lower = modulus(lowerEntry);
        Real diagonal = modulus(diagonalEntry);
        Real upper = modulus(upperEntry);
        Real rest = lower.plus(upper);
        Mask moderate = Real.of(tiny).lessThan(diagonal).and(diagonal.lessThan(Real.of(1 / tiny)));
        Mask strong = rest.lessThan(diagonal.times(Real.of(STRICT)));
        if (moderate.and(strong).all()) {
            return true;
        }
        Mask weak = rest.lessThan(diagonal).or(rest.equalTo(diagonal));
        Mask chained = lower.lessThan(rest).and(upper.lessThan(rest));
        return moderate.and(strong.or(weak.and(chained))).all();
    }

    /** The fill decays geometrically, and would slow the arithmetic once subnormal. */
    private static Value flush(Value entry, Real limit) {
        return entry.blend(Value.constant(0), entry.magnitude().lessThan(limit));
    }

    private static Real modulus(Value entry) {
        return Value.parts() == 1
                ? entry.magnitude()
                : entry.re().fma(entry.re(), entry.im().times(entry.im())).sqrt();
    }
}
