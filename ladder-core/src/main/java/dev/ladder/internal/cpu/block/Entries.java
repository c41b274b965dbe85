package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** Steps that both dense templates expand. */
final class Entries {
    private Entries() {}

    /** Returns a / pivot. The correction makes a real quotient exact if it is representable (Markstein, 1990). */
    static Value quotient(Value a, Value pivot, Value reciprocal) {
        return quotientByNegated(a, pivot.negate(), reciprocal);
    }

    /** The same, given minus the pivot. */
    static Value quotientByNegated(Value a, Value negated, Value reciprocal) {
        Value estimate = a.times(reciprocal);
        if (Value.parts() == 2) {
            return estimate;
        }
        return estimate.plusProduct(a.plusProduct(negated, estimate), reciprocal);
    }

    /** Negates by a product, which the JIT compiler neither moves into loops nor swaps with a factor in memory. */
    static Value negated(Value a) {
        return a.scaledBy(Real.of(-1));
    }

    /** Records the members whose pivot has no finite, nonzero reciprocal. */
    static void checkPivot(Value pivot, Value reciprocal, Pivots pivots, int column) {
        Mask usable = pivot.times(reciprocal).isFinite();
        if (!usable.all()) {
            pivots.fail(column, ~usable.bits(), pivot.isZero().bits());
        }
    }

    /**
     * Returns where a multiplier proves that its entry was no larger than the pivot, so that no exchange was due. The
     * size of a complex number is up to sqrt(2) times its modulus.
     */
    static Mask isSmall(Value multiplier) {
        return multiplier.magnitude().lessThan(Real.of(Value.parts() == 1 ? 1 : 0.7));
    }

    @Inline
    static void weigh(Pivots pivots, BlockCursor a, BlockCursor b, BlockCursor c) {
        for (int i = 0; i < a.height; i += Value.lanes()) {
            Real largest = Real.of(pivots.smallest);
            for (int j = 0; j < a.size; j++) {
                int at = j * a.ld + i;
                Real candidate = Value.loadPack(a.memory, a.at + at).magnitude();
                candidate = candidate.larger(Value.loadPack(a.memory, b.at + at).magnitude());
                candidate = candidate.larger(Value.loadPack(a.memory, c.at + at).magnitude());
                largest = largest.larger(candidate);
            }
            Value.of(Real.of(1).dividedBy(largest), Real.of(0)).storePack(pivots.weights.memory, pivots.weights.at + i);
        }
    }

    /** Returns an entry's size relative to its row. The addend keeps it from underflowing to zero. */
    static Real merit(Value entry, Value weight, Pivots pivots) {
        Real size = entry.magnitude();
        Real smallest = Real.of(pivots.smallest);
        return size.fma(weight.re(), smallest.blend(size, size.lessThan(smallest)));
    }

    /** Lowers the weight of a row that is about to take an update larger than itself. */
    static void reweigh(Value entry, int weightAt, Real pivotMerit, Pivots pivots) {
        Value weight = Value.loadPack(pivots.weights.memory, weightAt);
        Value lowered = Value.of(pivotMerit.dividedBy(entry.magnitude()), Real.of(0));
        weight.blend(lowered, pivotMerit.lessThan(merit(entry, weight, pivots)))
                .storePack(pivots.weights.memory, weightAt);
    }

    /** Returns where the real part of scalar {@code index} of a run of packs lies, counting reals. */
    @Inline
    static int realPart(int run, int index) {
        return Value.parts() * run + index + (Value.parts() - 1) * (index & -Value.lanes());
    }

    /** Returns scalar {@code index} of a run of packs in every lane. */
    static Value broadcast(Memory memory, int run, int index) {
        int re = realPart(run, index);
        return Value.of(Real.broadcast(memory, re), Real.broadcast(memory, re + (Value.parts() - 1) * Value.lanes()));
    }

    /** Exchanges two rows, given by the real parts of their first entries. */
    @Inline
    static void swapRows(BlockCursor x, int first, int second) {
        Memory memory = x.memory;
        int step = Value.parts() * x.ld;
        for (int j = 0; j < x.columns; j++) {
            swapReals(memory, first + j * step, second + j * step);
            if (Value.parts() == 2) {
                swapReals(memory, first + j * step + Value.lanes(), second + j * step + Value.lanes());
            }
        }
    }

    @Inline
    private static void swapReals(Memory memory, int first, int second) {
        double kept = Real.read(memory, first);
        Real.write(memory, first, Real.read(memory, second));
        Real.write(memory, second, kept);
    }

    @Inline
    static void clear(BlockCursor x) {
        for (int i = 0; i < x.columns * x.ld; i += Value.lanes()) {
            Value.constant(0).storePack(x.memory, x.at + i);
        }
    }

    /** Returns a bit for each lane with an entry that is not finite. */
    @Inline
    static long notFinite(BlockCursor x) {
        long lanes = 0;
        for (int j = 0; j < x.columns; j++) {
            for (int i = 0; i < x.height; i += Value.lanes()) {
                lanes |= Value.loadPack(x.memory, x.at + j * x.ld + i)
                        .isFinite()
                        .not()
                        .bits();
            }
        }
        return lanes;
    }
}
