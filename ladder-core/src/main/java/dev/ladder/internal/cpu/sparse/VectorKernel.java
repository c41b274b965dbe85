package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.specialiser.Specialised;
import dev.ladder.internal.memory.Memory;
import org.jspecify.annotations.Nullable;

/** The steps of a solve around its sweeps, for one right-hand side in each lane. */
interface VectorKernel {
    Specialised<VectorKernel> VARIANTS = new Specialised<>(VectorKernel.class, VectorTemplate.class);

    /** to(k) = from(order[k]), times {@code scales[k]} if given. */
    void gather(Memory from, int[] order, double @Nullable [] scales, Memory to);

    /** to(order[k]) = from(k), times {@code scales[k]} if given. */
    void scatter(Memory from, int[] order, double @Nullable [] scales, Memory to);

    void add(Memory correction, Memory x, int length);

    void conjugate(Memory x, int length);

    /** r = b - A x, and {@code norms} = the sum of magnitudes in each row of A, a real for each lane. */
    void residual(MatrixValues matrix, Memory b, Memory x, Memory r, Memory norms);

    /** The same for Aᵀ. */
    void transposedResidual(MatrixValues matrix, Memory b, Memory x, Memory r, Memory norms);

    /** Computes r by Kahan's summation, whose error does not grow with a row's length. It uses twice r's length. */
    void compensatedResidual(MatrixValues matrix, boolean transposed, Memory b, Memory x, Memory r);

    /** Replaces the first of the norms by the row-wise backward error. {@code tiny} is the least normal number. */
    void backwardError(Memory b, Memory x, Memory r, Memory norms, int length, double tiny);
}
