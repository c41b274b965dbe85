package dev.ladder.internal.cpu.sparse;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** Permutations and corrections. */
@Template(widest = Template.Width.TWO_VECTORS)
final class VectorTemplate implements VectorKernel {
    @Override
    public void gather(Memory from, int[] order, Memory to) {
        for (int k = 0; k < order.length; k++) {
            put(to, k, at(from, order[k]));
        }
    }

    @Override
    public void gatherScaled(Memory from, int[] order, double[] scales, Memory to) {
        for (int k = 0; k < order.length; k++) {
            put(to, k, at(from, order[k]).scaledBy(Real.of(scales[k])));
        }
    }

    @Override
    public void scatter(Memory from, int[] order, Memory to) {
        for (int k = 0; k < order.length; k++) {
            put(to, order[k], at(from, k));
        }
    }

    @Override
    public void scatterScaled(Memory from, int[] order, double[] scales, Memory to) {
        for (int k = 0; k < order.length; k++) {
            put(to, order[k], at(from, k).scaledBy(Real.of(scales[k])));
        }
    }

    @Override
    public void spread(double[] vector, Memory to) {
        for (int i = 0; i < vector.length; i++) {
            put(to, i, Value.constant(vector[i]));
        }
    }

    @Override
    public long lanesCancelling(Memory x, Memory y, int length, double limit) {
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

    @Override
    public void add(Memory correction, Memory x, int length) {
        for (int i = 0; i < length; i++) {
            put(x, i, at(x, i).plus(at(correction, i)));
        }
    }

    @Override
    public void conjugate(Memory x, int length) {
        for (int i = 0; i < length; i++) {
            put(x, i, at(x, i).conjugate());
        }
    }
}
