package dev.ladder.internal.cpu.block.check;

import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.Extremes;

/**
 * Tells whether underflow can have cost any entry of a solution its digits, however small it is beside the others.
 *
 * <p>An underflow errs by eps times the smallest normal number, and the matrix magnifies that by its gain. One in a
 * substitution does so outright, unless the right-hand side was {@linkplain #lift lifted}. One in the factors is also
 * multiplied by an unknown of the same or an adjacent block row. The error must be within a few roundings of each entry
 * there, or leave an entry that is below the normal numbers so.
 */
public final class BlockUnderflow {
    private static final double ROUNDINGS = 4;

    private final BlockPacking packing;
    private final CheckKernel checks;
    private final Extremes sizes;
    private final int blocks;

    /** A quarter of the exponents' range. */
    private final double lift;

    /** How a solution was made, and so what it is still exposed to. */
    public enum Exposure {
        ALL,
        /** From a lifted right-hand side. */
        FACTORS,
        /** From a lifted one, with a residual that would show an error in the factors. */
        NEITHER
    }

    public BlockUnderflow(BlockPlan plan) {
        this.packing = plan.packing();
        this.checks = CheckKernel.of(packing);
        this.sizes = new Extremes(packing);
        this.blocks = plan.blocks();
        this.lift = packing.type().isSinglePrecision() ? 0x1p32 : 0x1p256;
    }

    /** Scales right-hand sides up, so that a solution that decays to zero is computed with digits to spare. */
    public void lift(BlockCursor b) {
        checks.multiply(b, b, lift, blocks);
    }

    /** Scales the solutions of lifted right-hand sides back. */
    public void lower(BlockCursor target, BlockCursor x) {
        checks.multiply(target, x, 1 / lift, blocks);
    }

    /** Returns those of the wanted members whose column of x is finite and unharmed. */
    public long spares(BlockCursor x, int column, long wanted, double[] gains, Exposure exposure) {
        if (wanted == 0 || isPlainlySpared(x, column, wanted, gains)) {
            return wanted;
        }
        double floor = exposure == Exposure.ALL ? 1 : 1 / lift;
        checks.measure(x, column, blocks, floor, exposure == Exposure.NEITHER ? 0 : 1, sizes);
        long spared = 0;
        for (int member = 0; member < gains.length; member++) {
            boolean harmless = packing.smallest() * gains[member] <= ROUNDINGS * sizes.least(member);
            spared |= harmless && Double.isFinite(sizes.greatest(member) * gains[member]) ? 1L << member : 0;
        }
        return spared & wanted;
    }

    /** Quickly settles solutions whose entries lie in the middle half of the exponents' range. */
    private boolean isPlainlySpared(BlockCursor x, int column, long wanted, double[] gains) {
        double gain = 1;
        for (long rest = wanted; rest != 0; rest &= rest - 1) {
            gain = Math.max(gain, gains[Long.numberOfTrailingZeros(rest)]);
        }
        double low = Math.sqrt(packing.smallest());
        double high = 1 / low / gain;
        return high > 1 && (wanted & ~packing.membersOf(checks.between(x, column, blocks, low, high))) == 0;
    }

    /** Raises the gains of some members to the largest entry in their solution of a probe. */
    public void raiseGains(BlockCursor x, int column, long members, double[] gains) {
        checks.measure(x, column, blocks, 1, 0, sizes);
        for (long rest = members; rest != 0; rest &= rest - 1) {
            int member = Long.numberOfTrailingZeros(rest);
            gains[member] = Math.max(gains[member], sizes.greatest(member));
        }
    }
}
