package dev.ladder.internal.cpu.product;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** Works entry by entry along walks. For vectors, y is adjacent along the inner loop, and the others are so or constant. */
@Template(anyMemory = true)
final class WalkKernel {
    static final Variants<WalkKernel> VARIANTS = Variants.of(WalkKernel.class);

    void copy(Walk from, Walk y, int inners, int outers) {
        for (int j = 0; j < outers; j++) {
            long source = from.start() + j * from.outer();
            long target = y.start() + j * y.outer();
            for (int i = 0; i < inners; i += Value.lanes()) {
                load(from.memory(), source, from.inner(), i).store(y.memory(), place(target, y.inner(), i));
            }
        }
    }

    /** Adds a x to y, or conj(a) x. */
    void addProducts(Walk a, boolean conjugate, Walk x, Walk y, int inners, int outers) {
        for (int j = 0; j < outers; j++) {
            long entries = a.start() + j * a.outer();
            long unknowns = x.start() + j * x.outer();
            long sums = y.start() + j * y.outer();
            for (int i = 0; i < inners; i += Value.lanes()) {
                Value entry = load(a.memory(), entries, a.inner(), i);
                if (Value.parts() == 2) {
                    entry = Value.of(entry.re(), entry.im().times(Real.of(conjugate ? -1 : 1)));
                }
                long sum = place(sums, y.inner(), i);
                Value.load(y.memory(), sum)
                        .plusProduct(entry, load(x.memory(), unknowns, x.inner(), i))
                        .store(y.memory(), sum);
            }
        }
    }

    @Inline
    private static long place(long start, long step, int i) {
        return Real.isVector() ? start + i : start + i * step;
    }

    private static Value load(Memory memory, long start, long step, int i) {
        return Real.isVector() && step == 0
                ? Value.broadcast(memory, start)
                : Value.load(memory, place(start, step, i));
    }
}
