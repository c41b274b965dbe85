package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** The loops of {@link PartitionKernel}. */
final class PartitionTemplate implements PartitionKernel {
    /** A row is strictly dominant by a margin that rounding cannot take away. */
    private static final double STRICT = 1 - 0x1p-16;

    @Override
    public boolean isDominant(Band band, int from, int to, double tiny) {
        Memory a = band.memory;
        int lowers = band.diagonal(-1);
        int diagonals = band.diagonal(0);
        int uppers = band.diagonal(1);
        Real least = Real.of(tiny);
        Real most = Real.of(1 / tiny);
        Real strict = Real.of(STRICT);
        for (int at = from; at < to; at += Value.lanes()) {
            Real lower = modulus(Value.loadPack(a, lowers + at));
            Real diagonal = modulus(Value.loadPack(a, diagonals + at));
            Real upper = modulus(Value.loadPack(a, uppers + at));
            Real rest = lower.plus(upper);
            if (!least.lessThan(diagonal).and(diagonal.lessThan(most)).all()) {
                return false;
            }
            Mask strong = rest.lessThan(diagonal.times(strict));
            if (!strong.all()) {
                Mask weak = rest.lessThan(diagonal).or(rest.equalTo(diagonal));
                Mask chained = lower.lessThan(rest).and(upper.lessThan(rest));
                if (!strong.or(weak.and(chained)).all()) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Row i's subdiagonal entry comes to multiply x_0, and row 0's superdiagonal entry moves along to column i. */
    @Override
    public void condense(Band band, Sides sides, double tiny) {
        Memory a = band.memory;
        Memory x = sides.memory();
        int width = band.width;
        int lowers = band.diagonal(-1);
        int diagonals = band.diagonal(0);
        int uppers = band.diagonal(1);
        int end = band.end() - width;
        Real negligible = Real.of(tiny);
        for (int at = width; at < end; at += Value.lanes()) {
            int top = at & (width - 1);
            int next = at + width;
            Value inverse = Value.loadPack(a, diagonals + at).reciprocal();
            Value spike = Value.loadPack(a, lowers + at).times(inverse);
            Value upper = Value.loadPack(a, uppers + at).times(inverse);
            Value y = Value.loadPack(x, at).times(inverse);
            spike = flush(spike, negligible);

            Value lower = Value.loadPack(a, lowers + next);
            Value.loadPack(a, diagonals + next).minusProduct(lower, upper).storePack(a, diagonals + next);
            Value.loadPack(x, next).minusProduct(lower, y).storePack(x, next);
            lower.negate().times(spike).storePack(a, lowers + next);

            Value reach = Value.loadPack(a, uppers + top);
            Value corner = Value.loadPack(a, diagonals + top).minusProduct(reach, spike);
            corner.storePack(a, diagonals + top);
            Value.loadPack(x, top).minusProduct(reach, y).storePack(x, top);
            flush(reach.negate().times(upper), corner.magnitude().times(negligible))
                    .storePack(a, uppers + top);
        }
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
