package dev.ladder.internal.cpu.block.dense;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** Steps that several kernels expand. */
public final class EntrySteps {
    /** A row keeps its pivot unless an entry is over this many times larger, which spares most definite matrices. */
    static final double THRESHOLD = 2;

    private EntrySteps() {}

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
    static void checkPivot(Value pivot, Value reciprocal, BlockPivots pivots, int column) {
        Mask usable = pivot.times(reciprocal).isFinite();
        if (!usable.all()) {
            pivots.fail(column, ~usable.bits(), pivot.isZero().bits());
        }
    }

    /** Returns the lanes that are not padding in the pack that starts i scalars down a block. */
    public static Mask isRow(boolean systemPerLane, int size, int i) {
        return Real.laneNumbers().lessThan(Real.of(systemPerLane ? Real.lanes() : size - i));
    }

    /** See {@link DenseKernel#weigh}. Sizes overrate complex entries, so the diagonal one is taken by its modulus. */
    @Inline
    static long weigh(boolean systemPerLane, int size, int ld, BlockRows rows, int k, double share, Extremes extremes) {
        Memory memory = rows.diagonal.memory;
        int left = rows.left(k);
        int middle = rows.diagonal.position(k);
        int right = rows.right(k);
        Real hasLeft = Real.of(left == middle ? 0 : 1);
        Real hasRight = Real.of(right == middle ? 0 : 1);
        Real least = Real.load(extremes.memory, 0);
        Real greatest = Real.load(extremes.memory, Real.lanes());
        int height = systemPerLane ? ld : rows.diagonal.height;
        for (int i = 0; i != height; i += Value.lanes()) {
            Real sum = Real.of(0);
            int j = 0;
            do {
                int at = i + j * ld;
                int columns = size % 4 == 0 ? 4 : size - j;
                sum = plusSizes(sum, hasLeft, memory, left + at, ld, columns);
                sum = plusSizes(sum, Real.of(1), memory, middle + at, ld, columns);
                sum = plusSizes(sum, hasRight, memory, right + at, ld, columns);
                j += 4;
            } while (size > 4 && j != ((size + 3) & -4));
            Value entry = diagonal(systemPerLane, size, ld, memory, middle, i);
            Real own = entry.magnitude();
            // Times 16, a row whose growth could overflow fails.
            Real rest = sum.fma(Real.of(16), own.times(Real.of(-16)));
            Real counted = Real.of(0)
                    .blend(
                            own,
                            rest.lessThan(modulus(entry).times(Real.of(16 * share)))
                                    .and(rest.isFinite()));
            least = least.blend(counted, counted.lessThan(least).and(isRow(systemPerLane, size, i)));
            greatest = greatest.larger(counted);
        }
        least.store(extremes.memory, 0);
        greatest.store(extremes.memory, Real.lanes());
        return Real.of(0).lessThan(least).bits();
    }

    /** Returns the diagonal entries of the rows in the pack that starts i scalars down a block. */
    public static Value diagonal(boolean systemPerLane, int size, int ld, Memory memory, int block, int i) {
        Value entry = Value.loadPack(memory, block + i + (systemPerLane ? i / Value.lanes() : i) * ld);
        for (int lane = 1; !systemPerLane && lane < Math.min(Value.lanes(), size - i); lane++) {
            Value next = Value.loadPack(memory, block + i + (i + lane) * ld);
            entry = entry.blend(next, Real.laneNumbers().equalTo(Real.of(lane)));
        }
        return entry;
    }

    /** Fills a column of block row k with pseudo-random numbers in [-1, 1) that depend on the seed and the row alone. */
    @Inline
    public static void randomise(boolean systemPerLane, int size, int height, Memory memory, int at, int seed, int k) {
        for (int i = 0; i != height; i += Value.lanes()) {
            double shared = systemPerLane ? random(seed, k * size + i / Value.lanes()) : 0;
            Value.constant(shared).storePack(memory, at + i);
        }
        for (int i = 0; !systemPerLane && i < size; i++) {
            Real.write(memory, realPart(at, i), random(seed, k * size + i));
        }
    }

    /** Mixes by multiplying and folding, as in Steele, Lea and Flood, Fast splittable pseudorandom generators (2014). */
    @Inline
    private static double random(int seed, int row) {
        long bits = (((long) seed << 32) + row + 1) * 0x9E37_79B9_7F4A_7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return bits * 0x1p-63;
    }

    /** Adds a multiple of the sizes in up to four columns. Straight-line code has fewer bounds checks than a loop. */
    static Real plusSizes(Real sum, Real factor, Memory memory, int at, int ld, int columns) {
        Real sizes = Value.loadPack(memory, at).magnitude();
        if (columns > 3) {
            sizes = sizes.plus(Value.loadPack(memory, at + 3 * ld).magnitude());
        }
        if (columns > 2) {
            sizes = sizes.plus(Value.loadPack(memory, at + 2 * ld).magnitude());
        }
        if (columns > 1) {
            sizes = sizes.plus(Value.loadPack(memory, at + ld).magnitude());
        }
        return sizes.fma(factor, sum);
    }

    /** Returns the modulus, or NaN for a complex zero. */
    static Real modulus(Value a) {
        Real size = a.magnitude();
        if (Value.parts() == 1) {
            return size;
        }
        Real re = a.re().abs().dividedBy(size);
        Real im = Real.of(1).minus(re);
        return size.times(re.fma(re, im.times(im)).sqrt());
    }

    /** Returns where the real part of scalar {@code index} of a run of packs lies, counting reals. */
    @Inline
    static int realPart(int run, int index) {
        return Value.parts() * run + index + (Value.parts() - 1) * (index & -Value.lanes());
    }

    /** Returns scalar {@code index} of a run of packs in every lane. */
    public static Value broadcast(Memory memory, int run, int index) {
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
}
