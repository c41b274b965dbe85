package dev.ladder.internal.cpu.block.check;

import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.Extremes;

/**
 * Tells whether underflow can have cost a solution digits. It changes x by about eps times
 * {@code smallest normal number * gain * max(1, |x|)}, where the gain is the matrix's. That is harmless if it is
 * within the rounding of every entry. A solution that decays or holds zeros cannot meet that, so it also passes if only
 * entries are touched that are negligible beside the largest and lie in the last quarter of the exponents' range.
 */
public final class BlockUnderflow {
    private final BlockPacking packing;
    private final CheckKernel checks;
    private final Extremes sizes;
    private final int blocks;
    private final double negligible;

    public BlockUnderflow(BlockPlan plan) {
        this.packing = plan.packing();
        this.checks = CheckKernel.of(packing);
        this.sizes = new Extremes(packing);
        this.blocks = plan.blocks();
        this.negligible = Math.pow(packing.smallest(), 0.75);
    }

    /** Returns those of the wanted members whose column of x is finite and unharmed. */
    public long spares(BlockCursor x, int column, long wanted, double[] gains) {
        if (isPlainlySpared(x, column, wanted, gains)) {
            return wanted;
        }
        checks.measure(x, column, blocks, sizes);
        long spared = 0;
        for (int member = 0; member < gains.length; member++) {
            double greatest = sizes.greatest(member);
            double touched = packing.smallest() * gains[member] * Math.max(1, greatest);
            boolean harmless = touched <= sizes.least(member)
                    || (touched <= negligible
                            && (greatest == 0 || touched <= packing.type().epsilon() * greatest));
            spared |= harmless && Double.isFinite(touched) ? 1L << member : 0;
        }
        return spared & wanted;
    }

    /** A sum is quicker to find than the extremes, and settles solutions of ordinary size. */
    private boolean isPlainlySpared(BlockCursor x, int column, long wanted, double[] gains) {
        double gain = 1;
        for (long rest = wanted; rest != 0; rest &= rest - 1) {
            gain = Math.max(gain, gains[Long.numberOfTrailingZeros(rest)]);
        }
        double low = 2.0 * blocks * x.size * negligible / packing.type().epsilon();
        double high = negligible / packing.smallest() / gain / 2;
        return high > 1 && (wanted & ~packing.membersOf(checks.sumBetween(x, column, blocks, low, high))) == 0;
    }

    /** Raises the gains of some members to the largest entry in their solution of a probe. */
    public void raiseGains(BlockCursor x, int column, long members, double[] gains) {
        checks.measure(x, column, blocks, sizes);
        for (int member = 0; member < gains.length; member++) {
            if ((members >> member & 1) != 0) {
                gains[member] = Math.max(gains[member], sizes.greatest(member));
            }
        }
    }
}
