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
        int block = a.position(k);
        int weights = weights(x, k);
        for (int probe = 0; probe < probes; probe++) {
            EntrySteps.randomise(a.systemPerLane, a.size, a.height, x.memory, weights - (probe + 1) * x.ld, probe, k);
        }
        for (int i = 0; i < a.height; i += Value.lanes()) {
            Real size = diagonal(a, block, i).magnitude();
            take(size, sizes);
            Real root = size.sqrt();
            Value.of(Real.of(1).dividedBy(root), Real.of(0)).storePack(x.memory, weights + i);
            for (int probe = 0; probe != probes; probe++) {
                int at = weights - (probe + 1) * x.ld + i;
                Value.loadPack(x.memory, at).scaledBy(root).storePack(x.memory, at);
            }
        }
    }

    /** Compares the diagonal block with its adjoint, and the block above it with that of the block to its left. */
    long isHermitian(BlockCursor a, int k, int left, Memory aboveMemory, int above, BlockCursor x, double tolerance) {
        int middle = a.position(k);
        int own = weights(x, k);
        int earlier = weights(x, Math.max(k - 1, 0));
        Real total = Real.of(0);
        for (int j = 0; j != a.size; j++) {
            Real inside = Real.of(0);
            for (int i = 0; i != j + 1; i++) {
                inside = skew(a, a.memory, middle, middle, i, j)
                        .fma(entry(a, x.memory, own, i).re(), inside);
            }
            Real beside = Real.of(0);
            for (int i = 0; i < a.size; i++) {
                beside = skew(a, aboveMemory, above, left, i, j)
                        .fma(entry(a, x.memory, earlier, i).re(), beside);
            }
            total = inside.plus(beside).fma(entry(a, x.memory, own, j).re(), total);
        }
        return total.lessThan(Real.of(tolerance)).bits();
    }

    /** Returns |first(i, j) - conj(second(j, i))|. The second block is in the cursor's memory. */
    private static Real skew(BlockCursor a, Memory memory, int first, int second, int i, int j) {
        Value mirrored = entry(a, a.memory, second + i * a.ld, j).conjugate();
        return entry(a, memory, first + j * a.ld, i).minus(mirrored).magnitude();
    }

    /** Returns entry i of a column, in every lane of its system. */
    private static Value entry(BlockCursor a, Memory memory, int column, int i) {
        return a.systemPerLane
                ? Value.loadPack(memory, column + i * Value.lanes())
                : EntrySteps.broadcast(memory, column, i);
    }

    void takePivots(BlockCursor lu, int k, Extremes pivots) {
        int block = lu.position(k);
        for (int i = 0; i < lu.height; i += Value.lanes()) {
            take(diagonal(lu, block, i).re(), pivots);
        }
    }

    /** A comparison would be a branch in a plain kernel, which is compiled again when it first goes the other way. */
    private static void take(Real number, Extremes extremes) {
        Real.load(extremes.memory, 0).negate().max(number.negate()).negate().store(extremes.memory, 0);
        Real.load(extremes.memory, Real.lanes()).max(number).store(extremes.memory, Real.lanes());
    }

    /** Returns a pack of diagonal entries, in which rows of padding repeat the block's first. */
    private static Value diagonal(BlockCursor a, int block, int i) {
        Value entries = EntrySteps.diagonal(a.systemPerLane, a.size, a.ld, a.memory, block, i);
        return entry(a, a.memory, block, 0).blend(entries, EntrySteps.isRow(a.systemPerLane, a.size, i));
    }

    /** Returns where the sizes in each row of F(k) add up to less than the limit. */
    long isModest(BlockCursor f, int k, BlockCursor x, double limit) {
        int block = f.position(k);
        int own = weights(x, k);
        int next = weights(x, k + 1);
        long lanes = -1;
        for (int i = 0; i < f.height; i += Value.lanes()) {
            Real sum = Real.of(0);
            for (int j = 0; j < f.size; j++) {
                Real size = Value.loadPack(f.memory, block + i + j * f.ld).magnitude();
                sum = size.fma(entry(f, x.memory, next, j).re(), sum);
            }
            lanes &= sum.lessThan(Value.loadPack(x.memory, own + i).re().times(Real.of(limit)))
                    .bits();
        }
        return lanes;
    }
}
