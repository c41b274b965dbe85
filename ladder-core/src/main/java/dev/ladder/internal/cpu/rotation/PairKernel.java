package dev.ladder.internal.cpu.rotation;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** Multiplies pairs (x_i, y_i) by a 2 x 2 matrix: x' = h11 x + h12 y, y' = h21 x + h22 y. */
@Template(anyMemory = true)
final class PairKernel {
    static final Variants<PairKernel> VARIANTS = Variants.of(PairKernel.class);

    /**
     * Transforms pairs {@code from} to {@code to - 1} in order. With several lanes, their number divides that of the
     * pairs, and both increments are 1.
     */
    void transform(Pairs pairs, int from, int to) {
        Real h11 = Real.of(pairs.h11);
        Real h22 = Real.of(pairs.h22);
        Value h12 = Value.of(Real.of(pairs.h12Re), Real.of(pairs.h12Im));
        Value h21 = Value.of(Real.of(pairs.h21Re), Real.of(pairs.h21Im));
        Memory xs = pairs.x;
        Memory ys = pairs.y;
        long xStart = pairs.xStart;
        long yStart = pairs.yStart;
        long xStep = Value.lanes() > 1 ? 1 : pairs.xStep;
        long yStep = Value.lanes() > 1 ? 1 : pairs.yStep;
        for (int i = from; i < to; i += Value.lanes()) {
            long xAt = xStart + i * xStep;
            long yAt = yStart + i * yStep;
            Value x = Value.load(xs, xAt);
            Value y = Value.load(ys, yAt);
            x.scaledBy(h11).plusProduct(h12, y).store(xs, xAt);
            y.scaledBy(h22).plusProduct(h21, x).store(ys, yAt);
        }
    }
}
