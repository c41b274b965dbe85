package dev.ladder.internal.cpu.block.check;

import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.block.dense.BlockRows;
import dev.ladder.internal.cpu.block.dense.EntrySteps;
import dev.ladder.internal.cpu.block.dense.Extremes;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * The steps that scale and check a solve, in either packing. They take an entry at a time, in block rows {@code from} to
 * {@code to - 1}. Rows of padding hold zeros, which pass every check.
 */
@Template
public final class CheckKernel {
    private static final Variants<CheckKernel> VARIANTS = Variants.of(CheckKernel.class);

    public static CheckKernel of(BlockPacking packing) {
        return VARIANTS.withLanes(packing.lanes(), packing.type(), true);
    }

    /**
     * Finds for each row of block row k the power of two that brings its largest size into [1, 2). Where that would make
     * an entry underflow, or the row is near overflow, the scale is NaN, which fails every check.
     */
    public void findScales(BlockRows rows, int k, BlockCursor scales) {
        BlockCursor blocks = rows.diagonal;
        Memory memory = blocks.memory;
        int left = rows.left(k);
        int middle = blocks.position(k);
        int right = rows.right(k);
        int width = blocks.size * blocks.ld;
        Real smallest = smallest();
        for (int i = 0; i != blocks.height; i += Value.lanes()) {
            Real largest = smallest;
            Real least = Real.of(Double.POSITIVE_INFINITY);
            for (int at = i; at != i + width; at += blocks.ld) {
                Real a = Value.loadPack(memory, left + at).magnitude();
                Real b = Value.loadPack(memory, middle + at).magnitude();
                Real c = Value.loadPack(memory, right + at).magnitude();
                largest = largest.larger(a.larger(b).larger(c));
                least = smaller(least, smaller(smaller(unlessZero(a), unlessZero(b)), unlessZero(c)));
            }
            Real scale = Real.of(1).dividedBy(leadingBit(largest));
            Mask inexact = scale.lessThan(Real.of(1)).and(least.times(scale).lessThan(smallest));
            Value.of(scale.blend(Real.of(Double.NaN), inexact), Real.of(0))
                    .storePack(scales.memory, scales.position(k) + i);
        }
    }

    private static Real smallest() {
        return Real.of(Real.bytes() == Float.BYTES ? Float.MIN_NORMAL : Double.MIN_NORMAL);
    }

    private static Real unlessZero(Real size) {
        return size.blend(Real.of(Double.POSITIVE_INFINITY), size.equalTo(Real.of(0)));
    }

    private static Real smaller(Real a, Real b) {
        return a.blend(b, b.lessThan(a));
    }

    /**
     * Returns the unit in the first place (Rump, Ultimately fast accurate summation, 2009). Near overflow it is NaN.
     */
    private static Real leadingBit(Real size) {
        double epsilon = Real.bytes() == Float.BYTES ? 0x1p-23 : 0x1p-52;
        Real shifted = size.times(Real.of(1 / epsilon + 1));
        return shifted.minus(shifted.times(Real.of(1 - epsilon / 2)));
    }

    public void scale(BlockCursor x, BlockCursor scales, int from, int to) {
        Memory memory = x.memory;
        int width = x.columns * x.ld;
        for (int k = from; k < to; k++) {
            for (int i = 0; i != x.height; i += Value.lanes()) {
                Real scale =
                        Value.loadPack(scales.memory, scales.position(k) + i).re();
                int first = x.position(k) + i;
                for (int at = first; at != first + width; at += x.ld) {
                    Value.loadPack(memory, at).scaledBy(scale).storePack(memory, at);
                }
            }
        }
    }

    /** target = factor |source| */
    public void takeSizes(BlockCursor target, BlockCursor source, double factor, int from, int to) {
        Memory memory = source.memory;
        Real multiple = Real.of(factor);
        int sourceAt = source.position(from);
        int targetAt = target.position(from);
        int span = source.span(to - from);
        for (int i = 0; i < span; i += Value.lanes()) {
            Value.of(Value.loadPack(memory, sourceAt + i).magnitude().times(multiple), Real.of(0))
                    .storePack(memory, targetAt + i);
        }
    }

    /** target = factor source */
    public void multiply(BlockCursor target, BlockCursor source, double factor, int to) {
        Memory memory = source.memory;
        Real multiple = Real.of(factor);
        int sourceAt = source.position(0);
        int targetAt = target.position(0);
        int span = source.span(to);
        for (int i = 0; i < span; i += Value.lanes()) {
            Value.loadPack(memory, sourceAt + i).scaledBy(multiple).storePack(memory, targetAt + i);
        }
    }

    /** x = x + step */
    public void add(BlockCursor x, BlockCursor step, int to) {
        Memory memory = x.memory;
        int xAt = x.position(0);
        int stepAt = step.position(0);
        int span = x.span(to);
        for (int i = 0; i < span; i += Value.lanes()) {
            Value.loadPack(memory, xAt + i)
                    .plus(Value.loadPack(memory, stepAt + i))
                    .storePack(memory, xAt + i);
        }
    }

    /** Makes a column one of the {@link Probes}. */
    public void randomise(BlockCursor x, int column, int seed, int to) {
        for (int k = 0; k < to; k++) {
            EntrySteps.randomise(x.systemPerLane, x.size, x.height, x.memory, x.position(k) + column * x.ld, seed, k);
        }
    }

    /** Fills all columns with NaN. */
    public void spoil(BlockCursor x, int to) {
        for (int i = 0; i < x.span(to); i += Value.lanes()) {
            Value.of(Real.of(Double.NaN), Real.of(Double.NaN)).storePack(x.memory, x.position(0) + i);
        }
    }

    /**
     * Returns a bit for each lane in which a |r| + b s is finite and under the limit, all down a column. Each s lies
     * {@code toS} scalars after its r.
     */
    public long within(BlockCursor r, int column, int toS, int to, double a, double b, double limit) {
        Memory memory = r.memory;
        Real worst = Real.of(0);
        Real poison = Real.of(0);
        int run = r.systemPerLane ? to * r.height : r.height;
        for (int k = 0; k < (r.systemPerLane ? 1 : to); k++) {
            int first = r.position(k) + column * r.ld;
            for (int at = first; at != first + run; at += Value.lanes()) {
                Real allowed = Value.loadPack(memory, at + toS).re().times(Real.of(b));
                Real excess = Value.loadPack(memory, at).magnitude().fma(Real.of(a), allowed);
                worst = worst.larger(excess);
                poison = poisoned(poison, excess);
            }
        }
        return worst.plus(poison).lessThan(Real.of(limit)).bits();
    }

    /** Returns what is kept, or NaN if the number is not finite. */
    private static Real poisoned(Real kept, Real number) {
        return number.fma(Real.of(0), kept);
    }

    /**
     * Finds the greatest size in a column, which is NaN unless all are finite, and the least ratio of a size to its
     * reach. That is the larger of {@code floor} and {@code share} times the sizes in its own and the adjacent block rows.
     * A size under the smallest normal number counts as that number over 4 eps.
     */
    public void measure(BlockCursor x, int column, int to, double floor, double share, Extremes sizes) {
        Memory memory = x.memory;
        Real outOfRange = Real.of(Real.bytes() == Float.BYTES ? 0x1p-105 : 0x1p-972);
        Real ratio = Real.of(Double.POSITIVE_INFINITY);
        Real greatest = Real.of(0);
        Real lastLeast = ratio;
        Real lastLargest = greatest;
        for (int k = 0; k < to; k++) {
            int first = x.position(k) + column * x.ld;
            Real least = Real.of(Double.POSITIVE_INFINITY);
            Real largest = Real.of(0);
            for (int i = 0; i != x.height; i += Value.lanes()) {
                Real size = Value.loadPack(memory, first + i).magnitude();
                Real counted = size.blend(outOfRange, size.lessThan(smallest()));
                least = least.blend(counted, counted.lessThan(least).and(EntrySteps.isRow(x.systemPerLane, x.size, i)));
                largest = largest.larger(size);
                greatest = poisoned(greatest.larger(size), size);
            }
            largest = largest.blend(
                    acrossLanes(largest), Real.of(x.systemPerLane ? 1 : 0).equalTo(Real.of(0)));
            Real reach = Real.of(floor).larger(largest.larger(lastLargest).times(Real.of(share)));
            ratio = smaller(ratio, smaller(least, lastLeast).dividedBy(reach));
            lastLeast = least;
            lastLargest = largest;
        }
        ratio.store(sizes.memory, 0);
        greatest.store(sizes.memory, Real.lanes());
    }

    /** Returns the largest lane in every lane. */
    private static Real acrossLanes(Real sizes) {
        Real largest = Real.lanes() > 1 ? sizes.larger(sizes.swapLanes(1)) : sizes;
        largest = Real.lanes() > 2 ? largest.larger(largest.swapLanes(2)) : largest;
        largest = Real.lanes() > 4 ? largest.larger(largest.swapLanes(4)) : largest;
        return Real.lanes() > 8 ? largest.larger(largest.swapLanes(8)) : largest;
    }

    /** Returns a bit for each lane in which no size in a column is under one limit, and their sum is under the other. */
    public long between(BlockCursor x, int column, int to, double low, double high) {
        Memory memory = x.memory;
        Real sum = Real.of(0);
        int run = x.systemPerLane ? to * x.height : x.height;
        for (int k = 0; k < (x.systemPerLane ? 1 : to); k++) {
            int first = x.position(k) + column * x.ld;
            for (int i = 0; i < run; i += Value.lanes()) {
                Real size = Value.loadPack(memory, first + i).magnitude();
                Mask tiny = size.lessThan(Real.of(low)).and(EntrySteps.isRow(x.systemPerLane, x.size, i));
                sum = sum.plus(size.blend(Real.of(high), tiny));
            }
        }
        return sum.lessThan(Real.of(high)).bits();
    }

    /** Returns a bit for each lane in which a column is finite. */
    public long finite(BlockCursor x, int column, int to) {
        long lanes = -1;
        for (int k = 0; k < to; k++) {
            for (int i = 0; i < x.height; i += Value.lanes()) {
                lanes &= Value.loadPack(x.memory, x.position(k) + column * x.ld + i)
                        .isFinite()
                        .bits();
            }
        }
        return lanes;
    }
}
