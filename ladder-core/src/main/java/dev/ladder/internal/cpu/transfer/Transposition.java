package dev.ladder.internal.cpu.transfer;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Plain;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.memory.Memory;

/**
 * Transposes squares of four or more lanes (Eklundh, IEEE Transactions on Computers 21, 1972): for each power of two d,
 * vectors d apart trade lanes d apart. Distances up to 4 are done on the way, and distance 8 in the target.
 *
 * <p>From an even-numbered vector of a square, the next lies {@code odd} reals on, and the second {@code pair}. An {@code offset} is added last, so that the JIT compiler can take the
 * bounds checks out of a loop over it.
 */
public final class Transposition {
    public static final int LEAST_LANES = 4;

    /** More would make a loop too long for HotSpot's first compiler. */
    static final int MOST_VECTORS = 8;

    private Transposition() {}

    /** Returns how many vectors of a square are copied at once. */
    @Inline
    public static int vectors() {
        return Real.lanes() < MOST_VECTORS ? LEAST_LANES : MOST_VECTORS;
    }

    /** Copies a vector from each of {@link #vectors} lines, {@code gap} apart, into scratch space. */
    @Inline
    static void intoScratch(Memory from, long line, long gap, int along, Memory scratch, int at, int odd, int pair) {
        Real a = fromLine(from, line, gap, along, 0);
        Real b = fromLine(from, line, gap, along, 1);
        Real c = fromLine(from, line, gap, along, 2);
        Real d = fromLine(from, line, gap, along, 3);
        if (vectors() == MOST_VECTORS) {
            Real e = fromLine(from, line, gap, along, 4);
            Real f = fromLine(from, line, gap, along, 5);
            Real g = fromLine(from, line, gap, along, 6);
            Real h = fromLine(from, line, gap, along, 7);
            storeEightPlain(a, b, c, d, e, f, g, h, scratch, at, odd, pair);
        } else {
            storeFourPlain(a, b, c, d, scratch, at, odd, pair);
        }
    }

    /** Copies the other way. */
    @Inline
    static void outOfScratch(Memory to, long line, long gap, int along, Memory scratch, int at, int odd, int pair) {
        Real a = fromScratch(scratch, at);
        Real b = fromScratch(scratch, at + odd);
        Real c = fromScratch(scratch, at + pair);
        Real d = fromScratch(scratch, at + (pair + odd));
        if (vectors() == MOST_VECTORS) {
            Real e = fromScratch(scratch, at + 2 * pair);
            Real f = fromScratch(scratch, at + (2 * pair + odd));
            Real g = fromScratch(scratch, at + 3 * pair);
            Real h = fromScratch(scratch, at + (3 * pair + odd));
            storeEight(a, b, c, d, e, f, g, h, to, line, gap, 2 * gap, along);
        } else {
            storeFour(a, b, c, d, to, line, gap, 2 * gap, along);
        }
    }

    private static Real fromLine(Memory memory, long line, long gap, int along, int k) {
        return Real.load(memory, line + k * gap + along);
    }

    @Plain
    private static Real fromScratch(Memory scratch, int at) {
        return Real.load(scratch, at);
    }

    @Plain
    private static void storeEightPlain(
            Real a, Real b, Real c, Real d, Real e, Real f, Real g, Real h, Memory to, int at, int odd, int pair) {
        storeEight(a, b, c, d, e, f, g, h, to, 0, odd, pair, at);
    }

    @Plain
    private static void storeFourPlain(Real a, Real b, Real c, Real d, Memory to, int at, int odd, int pair) {
        storeFour(a, b, c, d, to, 0, odd, pair, at);
    }

    /** Does distances 1, 2 and 4 for eight vectors of a square. */
    private static void storeEight(
            Real a,
            Real b,
            Real c,
            Real d,
            Real e,
            Real f,
            Real g,
            Real h,
            Memory to,
            long at,
            long odd,
            long pair,
            int offset) {
        Mask upper = Real.lanesWithBit(4);
        Real ae = e.blend(a, upper).swapLanes(4);
        Real bf = f.blend(b, upper).swapLanes(4);
        Real cg = g.blend(c, upper).swapLanes(4);
        Real dh = h.blend(d, upper).swapLanes(4);
        storeFour(
                a.blend(ae, upper),
                b.blend(bf, upper),
                c.blend(cg, upper),
                d.blend(dh, upper),
                to,
                at,
                odd,
                pair,
                offset);
        storeFour(
                ae.blend(e, upper),
                bf.blend(f, upper),
                cg.blend(g, upper),
                dh.blend(h, upper),
                to,
                at + 2 * pair,
                odd,
                pair,
                offset);
    }

    /** Does distances 1 and 2 for four vectors of a square. */
    private static void storeFour(Real a, Real b, Real c, Real d, Memory to, long at, long odd, long pair, int offset) {
        Mask upper = Real.lanesWithBit(1);
        Real fromAb = b.blend(a, upper).swapLanes(1);
        Real fromCd = d.blend(c, upper).swapLanes(1);
        trade(a.blend(fromAb, upper), c.blend(fromCd, upper), 2, to, at, pair, offset);
        trade(fromAb.blend(b, upper), fromCd.blend(d, upper), 2, to, at + odd, pair, offset);
    }

    /** Does distance 8 for two vectors, {@code gap} apart. */
    @Inline
    static void finishPair(Memory memory, long at, long gap, int offset) {
        trade(
                Real.load(memory, at + offset),
                Real.load(memory, at + gap + offset),
                MOST_VECTORS,
                memory,
                at,
                gap,
                offset);
    }

    private static void trade(Real first, Real second, int distance, Memory memory, long at, long gap, int offset) {
        Mask upper = Real.lanesWithBit(distance);
        Real traded = second.blend(first, upper).swapLanes(distance);
        first.blend(traded, upper).store(memory, at + offset);
        traded.blend(second, upper).store(memory, at + gap + offset);
    }
}
