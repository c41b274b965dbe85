package dev.ladder.internal.cpu.rotation;

import dev.ladder.internal.cpu.runtime.Variants;

/** Multiplies pairs (x_i, y_i) by a 2 x 2 matrix. */
interface PairKernel {
    Variants<PairKernel> VARIANTS = Variants.of(PairTemplate.class);

    /**
     * Transforms pairs {@code from} to {@code to - 1} in order. With several lanes, their number divides that of the
     * pairs, and both increments are 1.
     */
    void transform(Pairs pairs, int from, int to);
}
