package dev.ladder.internal.cpu.runtime;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.memory.Memory;

/**
 * Transposes squares of four or more lanes (Eklundh, IEEE Transactions on Computers 21, 1972): for each power of two d,
 * vectors d apart trade lanes d apart. Distances 1 and 2 are done on the way, and any others in the target.
 */
public final class Transposition {
    public static final int LEAST_LANES = 4;

    private Transposition() {}

    /** Does distances 1 and 2 for four vectors of a square, and stores them as {@link Squares} describes. */
    public static void storeFour(Real a, Real b, Real c, Real d, Memory to, long at, long odd, long pair) {
        storeFour(a, b, c, d, to, at, odd, pair, 0);
    }

    /** Adds an offset last, so that the JIT compiler can take the bounds checks out of a loop over it. */
    public static void storeFour(Real a, Real b, Real c, Real d, Memory to, long at, long odd, long pair, int offset) {
        Mask upper = Real.lanesWithBit(1);
        Real fromAb = b.blend(a, upper).swapLanes(1);
        Real fromCd = d.blend(c, upper).swapLanes(1);
        trade(a.blend(fromAb, upper), c.blend(fromCd, upper), 2, to, at, pair, offset);
        trade(fromAb.blend(b, upper), fromCd.blend(d, upper), 2, to, at + odd, pair, offset);
    }

    /** Does all the distances that {@link #storeFour} leaves. */
    @Inline
    public static void finish(Memory memory, Squares squares, int count) {
        if (Real.lanes() > 4) {
            finish(memory, squares, count, 4);
        }
        if (Real.lanes() > 8) {
            finish(memory, squares, count, 8);
        }
    }

    @Inline
    private static void finish(Memory memory, Squares squares, int count, int distance) {
        long gap = distance / 2 * squares.pair;
        long next = squares.next;
        for (int k = 0; k < Real.lanes(); k++) {
            long at = squares.vector(k);
            for (int square = (k & distance) == 0 ? 0 : count; square < count; square++) {
                trade(Real.load(memory, at), Real.load(memory, at + gap), distance, memory, at, gap, 0);
                at += next;
            }
        }
    }

    /** Does one distance for two vectors, and stores them {@code gap} apart. */
    public static void trade(Real first, Real second, int distance, Memory memory, long at, long gap, int offset) {
        Mask upper = Real.lanesWithBit(distance);
        Real traded = second.blend(first, upper).swapLanes(distance);
        first.blend(traded, upper).store(memory, at + offset);
        traded.blend(second, upper).store(memory, at + gap + offset);
    }
}
