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

/**
 * The steps of {@link BlockDefiniteness}, for block row k. Common block sizes have variants for a system in each lane,
 * and one variant serves all other packings. Results hold a bit for each lane.
 */
@Template(parameters = {0, 2, 3, 4, 5, 6, 8})
final class DefiniteKernel {
    private static final Variants<DefiniteKernel> VARIANTS = Variants.of(DefiniteKernel.class);

    static DefiniteKernel of(BlockPacking packing) {
        int size = packing.systemPerLane() ? packing.size() : 0;
        return VARIANTS.withParameter(size, packing.lanes(), packing.type(), true);
    }

    @Inline
    private static int size(BlockCursor a) {
        return Variants.parameter() > 0 ? Variants.parameter() : a.size;
    }

    @Inline
    private static int height(BlockCursor a) {
        return Variants.parameter() > 0 ? Variants.parameter() * Value.lanes() : a.height;
    }

    @Inline
    private static int ld(BlockCursor square) {
        return Variants.parameter() > 0 ? height(square) : square.ld;
    }

    @Inline
    private static boolean perLane(BlockCursor a) {
        return Variants.parameter() > 0 || a.systemPerLane;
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
            EntrySteps.randomise(perLane(a), size(a), height(a), x.memory, weights - (probe + 1) * x.ld, probe, k);
        }
        for (int i = 0; i < height(a); i += Value.lanes()) {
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
        for (int j = 0; j != size(a); j++) {
            Real inside = Real.of(0);
            for (int i = 0; i != j + 1; i++) {
                inside = skew(a, a.memory, middle, middle, i, j)
                        .fma(entry(a, x.memory, own, i).re(), inside);
            }
            Real beside = Real.of(0);
            for (int i = 0; i < size(a); i++) {
                beside = skew(a, aboveMemory, above, left, i, j)
                        .fma(entry(a, x.memory, earlier, i).re(), beside);
            }
            total = inside.plus(beside).fma(entry(a, x.memory, own, j).re(), total);
        }
        return total.lessThan(Real.of(tolerance)).bits();
    }

    /** Returns |first(i, j) - conj(second(j, i))|. The second block is in the cursor's memory. */
    private static Real skew(BlockCursor a, Memory memory, int first, int second, int i, int j) {
        Value mirrored = entry(a, a.memory, second + i * ld(a), j).conjugate();
        return entry(a, memory, first + j * ld(a), i).minus(mirrored).magnitude();
    }

    /** Returns entry i of a column, in every lane of its system. */
    private static Value entry(BlockCursor a, Memory memory, int column, int i) {
        if (Variants.parameter() > 0) {
            return Value.loadPack(memory, column + i * Value.lanes());
        }
        return perLane(a)
                ? Value.loadPack(memory, column + i * Value.lanes())
                : EntrySteps.broadcast(memory, column, i);
    }

    void takePivots(BlockCursor lu, int k, Extremes pivots) {
        int block = lu.position(k);
        for (int i = 0; i < height(lu); i += Value.lanes()) {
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
        if (Variants.parameter() > 0) {
            return EntrySteps.diagonal(true, size(a), ld(a), a.memory, block, i);
        }
        Value entries = EntrySteps.diagonal(perLane(a), size(a), ld(a), a.memory, block, i);
        return entry(a, a.memory, block, 0).blend(entries, EntrySteps.isRow(perLane(a), size(a), i));
    }

    /** Returns where the sizes in each row of F(k) add up to less than the limit. */
    long isModest(BlockCursor f, int k, BlockCursor x, double limit) {
        int block = f.position(k);
        int own = weights(x, k);
        int next = weights(x, k + 1);
        long lanes = -1;
        for (int i = 0; i < height(f); i += Value.lanes()) {
            Real sum = Real.of(0);
            for (int j = 0; j < size(f); j++) {
                Real size = Value.loadPack(f.memory, block + i + j * ld(f)).magnitude();
                sum = size.fma(entry(f, x.memory, next, j).re(), sum);
            }
            lanes &= sum.lessThan(Value.loadPack(x.memory, own + i).re().times(Real.of(limit)))
                    .bits();
        }
        return lanes;
    }
}
