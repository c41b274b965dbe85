package dev.ladder.internal.cpu.block.check;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.block.dense.EntrySteps;
import dev.ladder.internal.cpu.block.dense.Extremes;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/** The steps of {@link BlockDefiniteness} for block row k, in either packing. Results hold a bit for each lane. */
@Template
final class DefiniteKernel {
    private static final Variants<DefiniteKernel> VARIANTS = Variants.of(DefiniteKernel.class);

    static DefiniteKernel of(BlockPacking packing) {
        return VARIANTS.withLanes(packing.lanes(), packing.type(), true);
    }

    /** Returns where the weights of a block row lie. */
    @Inline
    private static int weights(BlockCursor x, int k) {
        return x.position(k) + x.columns * x.ld;
    }

    /** Writes the weights, and the probes in the units of their rows. */
    void weigh(BlockCursor a, int k, BlockCursor x, int probes, Extremes sizes) {
        Memory xs = x.memory;
        int block = a.position(k);
        int weights = weights(x, k);
        for (int probe = 0, at = weights - probes * x.ld; at != weights; probe++, at += x.ld) {
            EntrySteps.randomise(isPerLane(a), a.size, a.height, xs, at, probe, k);
        }
        for (int i = 0; i != a.height; i += Value.lanes()) {
            Real size = diagonal(a, block, i).magnitude();
            // A comparison would be a branch in a plain kernel, which is compiled again when it first goes the other
            // way. The extremes stay in memory, since C2 boxes them if they pass from turn to turn.
            Real.load(sizes.memory, 0).negate().max(size.negate()).negate().store(sizes.memory, 0);
            Real.load(sizes.memory, Real.lanes()).max(size).store(sizes.memory, Real.lanes());
            Real root = size.sqrt();
            Value.of(Real.of(1).dividedBy(root), Real.of(0)).storePack(xs, weights + i);
            for (int at = weights + i - probes * x.ld; at != weights + i; at += x.ld) {
                Value.loadPack(xs, at).scaledBy(root).storePack(xs, at);
            }
        }
    }

    /** Compares the diagonal block with its adjoint, and the block above it with that of the block to its left. */
    long isHermitian(BlockCursor a, int k, int left, Memory aboveMemory, int above, BlockCursor x, double tolerance) {
        int middle = a.position(k);
        int own = weights(x, k);
        int earlier = weights(x, Math.max(k - 1, 0));
        Real total = Real.of(0);
        for (int j = 0, column = 0; column != a.size * a.ld; j++, column += a.ld) {
            Real inside = skew(a, a.memory, middle + column, middle, j, j + 1, x.memory, own);
            Real beside = skew(a, aboveMemory, above + column, left, j, a.size, x.memory, earlier);
            total = inside.plus(beside).fma(entry(a, x.memory, own, j).re(), total);
        }
        return total.lessThan(Real.of(tolerance)).bits();
    }

    /**
     * Returns the weighted sum of |column(i) - conj(block(j, i))| over the first rows i. The block is in the cursor's
     * memory. A loop that steps by columns is not unrolled, and so is compiled in a fraction of the time.
     */
    private static Real skew(
            BlockCursor a, Memory memory, int column, int block, int j, int rows, Memory xs, int weights) {
        Memory as = a.memory;
        int ld = a.ld;
        Real sum = Real.of(0);
        for (int i = 0, at = block; at != block + rows * ld; i++, at += ld) {
            Value difference =
                    entry(a, memory, column, i).minus(entry(a, as, at, j).conjugate());
            sum = difference.magnitude().fma(entry(a, xs, weights, i).re(), sum);
        }
        return sum;
    }

    /** With one lane, both packings are the same. */
    @Inline
    private static boolean isPerLane(BlockCursor a) {
        return Value.lanes() == 1 || a.systemPerLane;
    }

    /** Returns entry i of a column, in every lane of its system. */
    private static Value entry(BlockCursor a, Memory memory, int column, int i) {
        if (Value.lanes() == 1) {
            return Value.loadPack(memory, column + i);
        }
        return a.systemPerLane
                ? Value.loadPack(memory, column + i * Value.lanes())
                : EntrySteps.broadcast(memory, column, i);
    }

    /** Returns a pack of diagonal entries, in which rows of padding repeat the block's first. */
    private static Value diagonal(BlockCursor a, int block, int i) {
        if (Value.lanes() == 1) {
            return Value.loadPack(a.memory, block + i + i * a.ld);
        }
        Value entries = EntrySteps.diagonal(a.systemPerLane, a.size, a.ld, a.memory, block, i);
        return entry(a, a.memory, block, 0).blend(entries, EntrySteps.isRow(a.systemPerLane, a.size, i));
    }

    /** Returns where all pivots are positive, and 32 bits higher, where all are negative. */
    long signs(BlockCursor lu, int k) {
        int block = lu.position(k);
        long signs = -1;
        for (int i = 0; i != lu.height; i += Value.lanes()) {
            Real pivot = diagonal(lu, block, i).re();
            signs &= Real.of(0).lessThan(pivot).bits()
                    | (pivot.lessThan(Real.of(0)).bits() << Integer.SIZE);
        }
        return signs;
    }

    /** Returns where the sizes in each row of F(k) add up to less than the limit. */
    long isModest(BlockCursor f, int k, BlockCursor x, double limit) {
        Memory fs = f.memory;
        Memory xs = x.memory;
        int ld = f.ld;
        int block = f.position(k);
        int own = weights(x, k);
        int next = weights(x, k + 1);
        long lanes = -1;
        for (int i = 0; i != f.height; i += Value.lanes()) {
            Real sum = Real.of(0);
            for (int j = 0, at = block + i; at != block + i + f.size * ld; j++, at += ld) {
                sum = Value.loadPack(fs, at)
                        .magnitude()
                        .fma(entry(f, xs, next, j).re(), sum);
            }
            lanes &= sum.lessThan(Value.loadPack(xs, own + i).re().times(Real.of(limit)))
                    .bits();
        }
        return lanes;
    }
}
