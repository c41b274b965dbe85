package dev.ladder.internal.cpu.wide;

import static dev.ladder.internal.cpu.wide.Cells.get;
import static dev.ladder.internal.cpu.wide.Cells.put;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.block.check.Probes;
import dev.ladder.internal.cpu.block.dense.EntrySteps;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * The tests that let elimination without exchanges do without residuals, on the terms of {@code BlockCertificate}. A
 * work space starts with {@link #SUMMARY} packs that sum up a matrix's diagonal. Results hold a bit for each lane.
 */
@Template
final class TrustKernel {
    static final Variants<TrustKernel> VARIANTS = Variants.of(TrustKernel.class);

    static final int SUMMARY = 2;

    private static final int LEAST = 0;
    private static final int TOTAL = 1;

    private static Real smaller(Real a, Real b) {
        return a.blend(b, b.lessThan(a));
    }

    void start(Memory memory) {
        put(memory, LEAST, Real.of(1));
        put(memory, TOTAL, Real.of(1));
    }

    /** Takes so many diagonal entries into the summary, and returns where they are real. */
    long survey(Memory memory, int diagonal, int step, int count) {
        Real least = get(memory, LEAST).re();
        Real total = get(memory, TOTAL).re();
        Real imaginary = Real.of(0);
        for (int j = 0; j < count; j++) {
            Value entry = get(memory, diagonal + j * step);
            least = smaller(least, Cells.size(entry));
            total = total.plus(entry.magnitude());
            imaginary = Value.parts() == 2 ? imaginary.plus(entry.im().abs()) : imaginary;
        }
        put(memory, LEAST, least);
        put(memory, TOTAL, total);
        return imaginary.equalTo(Real.of(0)).bits();
    }

    /** Writes one of the {@link Probes}, in the units in which the diagonal entries are 1. */
    void randomise(Memory memory, int side, int order, int diagonal, int step, int seed) {
        for (int j = 0; j < order; j++) {
            EntrySteps.randomise(true, 1, Value.lanes(), memory, (side + j) * Value.lanes(), seed, j);
            put(
                    memory,
                    side + j,
                    get(memory, side + j)
                            .scaledBy(get(memory, diagonal + j * step).re().sqrt()));
        }
    }

    /** Returns where a probe's solution is small enough to show a definite matrix of a half-bandwidth to be regular. */
    long isRegular(Memory memory, int side, int order, int diagonal, int step, int width, ElementType<?> type) {
        double limit = Probes.limit(type, order) / (2.0 * (width + 1) * type.epsilon());
        long lanes = -1;
        for (int j = 0; j < order; j++) {
            Real size = get(memory, side + j).magnitude();
            lanes &= size.times(get(memory, diagonal + j * step).re())
                    .times(size)
                    .lessThan(Real.of(limit * limit))
                    .bits();
        }
        return lanes;
    }

    /**
     * Returns where a solution is finite, and no underflow can have cost its least entry a digit. As in {@code
     * BlockUnderflow}, the error of one is magnified by the gain, and perhaps by the largest unknown.
     */
    long isUnharmed(Memory memory, int side, int order) {
        Real least = Real.of(Double.POSITIVE_INFINITY);
        Real total = Real.of(1);
        for (int j = 0; j < order; j++) {
            Real size = get(memory, side + j).magnitude();
            least = smaller(least, size);
            total = total.plus(size);
        }
        return gain(memory).times(total).times(smallest()).lessThan(least).bits() & isInRange(memory);
    }

    /** Returns where the diagonal entries span less than half of the exponents' range. */
    long isInRange(Memory memory) {
        return gain(memory).lessThan(Real.of(1).dividedBy(smallest().sqrt())).bits();
    }

    private static Real gain(Memory memory) {
        return get(memory, TOTAL).re().dividedBy(get(memory, LEAST).re());
    }

    private static Real smallest() {
        return Real.of(Real.bytes() == Float.BYTES ? Float.MIN_NORMAL : Double.MIN_NORMAL);
    }
}
