package dev.ladder.internal.cpu.sparse.solve;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * The steps of a solve around its sweeps, for one right-hand side in each lane.
 *
 * <p>Permutations and corrections.
 */
@Template(widest = Template.Width.TWO_VECTORS)
final class PermutationKernel {
    static final Variants<PermutationKernel> VARIANTS = Variants.of(PermutationKernel.class);

    /** to(k) = from(order[k]). */
    void gather(Memory from, int[] order, Memory to, int first, int end) {
        for (int k = first; k < end; k++) {
            put(to, k, at(from, order[k]));
        }
    }

    /** to(k) = from(order[k]) scales[k]. */
    void gatherScaled(Memory from, int[] order, double[] scales, Memory to, int first, int end) {
        for (int k = first; k < end; k++) {
            put(to, k, at(from, order[k]).scaledBy(Real.of(scales[k])));
        }
    }

    /** to(order[k]) = from(k). */
    void scatter(Memory from, int[] order, Memory to, int first, int end) {
        for (int k = first; k < end; k++) {
            put(to, order[k], at(from, k));
        }
    }

    /** to(order[k]) = from(k) scales[k]. */
    void scatterScaled(Memory from, int[] order, double[] scales, Memory to, int first, int end) {
        for (int k = first; k < end; k++) {
            put(to, order[k], at(from, k).scaledBy(Real.of(scales[k])));
        }
    }

    /** Gives every lane the same real vector. */
    void spread(double[] vector, Memory to) {
        for (int i = 0; i < vector.length; i++) {
            put(to, i, Value.constant(vector[i]));
        }
    }

    /** Returns the lanes in which each |x(i) + y(i)| is below {@code limit} times |y(i)|. */
    long lanesCancelling(Memory x, Memory y, int length, double limit) {
        long lanes = -1;
        for (int i = 0; i < length; i++) {
            Mask cancels = at(x, i).plus(at(y, i))
                    .magnitude()
                    .lessThan(at(y, i).magnitude().times(Real.of(limit)));
            if (!cancels.all()) {
                lanes &= cancels.bits();
            }
        }
        return lanes;
    }

    void add(Memory correction, Memory x, int length) {
        for (int i = 0; i < length; i++) {
            put(x, i, at(x, i).plus(at(correction, i)));
        }
    }

    void conjugate(Memory x, int length) {
        for (int i = 0; i < length; i++) {
            put(x, i, at(x, i).conjugate());
        }
    }
}
