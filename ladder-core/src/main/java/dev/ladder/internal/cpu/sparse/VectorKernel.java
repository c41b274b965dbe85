package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** The steps of a solve around its sweeps, for one right-hand side in each lane. */
interface VectorKernel {
    Variants<VectorKernel> VARIANTS = Variants.of(VectorTemplate.class);

    /** to(k) = from(order[k]). */
    void gather(Memory from, int[] order, Memory to);

    /** to(k) = from(order[k]) scales[k]. */
    void gatherScaled(Memory from, int[] order, double[] scales, Memory to);

    /** to(order[k]) = from(k). */
    void scatter(Memory from, int[] order, Memory to);

    /** to(order[k]) = from(k) scales[k]. */
    void scatterScaled(Memory from, int[] order, double[] scales, Memory to);

    /** Gives every lane the same real vector. */
    void spread(double[] vector, Memory to);

    /** Returns the lanes in which each |x(i) + y(i)| is below {@code limit} times |y(i)|. */
    long lanesCancelling(Memory x, Memory y, int length, double limit);

    void add(Memory correction, Memory x, int length);

    void conjugate(Memory x, int length);
}
