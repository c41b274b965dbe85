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

    @Inline
    public static void copy(Memory from, Squares source, Memory to, Squares target, int count) {
        for (int k = 0; k < Real.lanes(); k += LEAST_LANES) {
            long read = source.vector(k);
            long readOdd = source.odd;
            long readPair = source.pair;
            long write = target.vector(k);
            long writeOdd = target.odd;
            long writePair = target.pair;
            for (int square = 0; square < count; square++) {
                Real a = Real.load(from, read);
                Real b = Real.load(from, read + readOdd);
                Real c = Real.load(from, read + readPair);
                Real d = Real.load(from, read + readPair + readOdd);
                Mask upper = Real.lanesWithBit(1);
                Real fromAb = b.blend(a, upper).swapLanes(1);
                Real fromCd = d.blend(c, upper).swapLanes(1);
                trade(a.blend(fromAb, upper), c.blend(fromCd, upper), 2, to, write, writePair);
                trade(fromAb.blend(b, upper), fromCd.blend(d, upper), 2, to, write + writeOdd, writePair);
                read += source.next;
                write += target.next;
            }
        }
    }

    /** Does one of the distances that {@link #copy} leaves. */
    @Inline
    public static void finish(Memory memory, Squares squares, int count, int distance) {
        long gap = distance / 2 * squares.pair;
        long next = squares.next;
        for (int k = 0; k < Real.lanes(); k++) {
            long at = squares.vector(k);
            for (int square = (k & distance) == 0 ? 0 : count; square < count; square++) {
                trade(Real.load(memory, at), Real.load(memory, at + gap), distance, memory, at, gap);
                at += next;
            }
        }
    }

    private static void trade(Real first, Real second, int distance, Memory memory, long at, long gap) {
        Mask upper = Real.lanesWithBit(distance);
        Real traded = second.blend(first, upper).swapLanes(distance);
        first.blend(traded, upper).store(memory, at);
        traded.blend(second, upper).store(memory, at + gap);
    }
}
