package dev.ladder.internal.cpu.block.check;

import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockRows;
import dev.ladder.internal.cpu.block.dense.DenseKernel;
import dev.ladder.internal.cpu.block.dense.Extremes;
import org.jspecify.annotations.Nullable;

/**
 * What lets a pivoted call do without exchanges and residuals. It examines a group's blocks as they are factored.
 *
 * <p>A member is dominant if in every row, the diagonal entry outweighs the others by a margin. Then it is regular, its
 * pivots keep that share of the diagonal, and no row grows beyond twice its size (Higham, Accuracy and Stability of
 * Numerical Algorithms, 9.5 and 13.3). Only if some member is not, {@link BlockDefiniteness} has its turn.
 */
public final class BlockCertificate {
    private final BlockPlan plan;
    private final DenseKernel dense;
    private final Extremes diagonal;

    /** What the rest of a row may weigh. The margin is far above the rounding of its sum. */
    private final double share;

    private @Nullable BlockDefiniteness definiteness;

    /** Sets of members. */
    private long present;

    private long dominant;
    private long definite;

    private boolean seeksDefinite;
    private boolean isLate;

    public BlockCertificate(BlockPlan plan) {
        BlockPacking packing = plan.packing();
        this.plan = plan;
        this.dense = DenseKernel.of(packing);
        this.diagonal = new Extremes(packing);
        this.share = 1 - (1024 + 4.0 * packing.size()) * packing.type().epsilon();
    }

    /** Returns the columns that the certificate needs after the right-hand sides. */
    public static int spareColumns(BlockPacking packing) {
        return Probes.count(packing) + 1;
    }

    /** Turns to a group, or to the same one again if it {@link #isLate}. */
    public void start(long members) {
        present = members;
        dominant = members;
        definite = 0;
        seeksDefinite = isLate;
        isLate = false;
        diagonal.clear();
    }

    /** Returns whether dominance failed after the first window, so that the group has to start again. */
    public boolean isLate() {
        return isLate;
    }

    public boolean seeksDefinite() {
        return seeksDefinite;
    }

    /** Takes in a window before it is factored, and returns whether it is any use going on. It may add columns to x. */
    public boolean admits(BlockRows rows, int from, int to, BlockCursor x) {
        for (int k = from; k < to && dominant != 0; k++) {
            dominant &= plan.packing().membersOf(dense.weigh(rows, k, share, diagonal));
        }
        if (dominant != present && !seeksDefinite && from > 0) {
            isLate = true;
            return false;
        }
        if (from == 0 && (seeksDefinite || dominant != present)) {
            seeksDefinite = true;
            definite = present;
            definiteness().start(x);
        }
        if (definite != 0) {
            definite = definiteness().admits(definite, rows, from, to, x);
        }
        return (dominant | definite) != 0;
    }

    /** Takes in the window's factors. */
    public boolean confirms(BlockRows rows, int from, int to, BlockCursor x) {
        if (definite != 0) {
            definite = definiteness().confirms(definite, rows, from, to, x);
        }
        return (dominant | definite) != 0;
    }

    /** Returns the certified members once x is solved, and notes their gains for {@link BlockUnderflow}. */
    public long conclude(BlockCursor x, double[] gains) {
        long certified = dominant;
        if ((definite & ~dominant) != 0) {
            certified |= definiteness().regular(definite, x);
        }
        for (long rest = certified; rest != 0; rest &= rest - 1) {
            int member = Long.numberOfTrailingZeros(rest);
            Extremes sizes = (dominant >> member & 1) != 0 ? diagonal : definiteness().diagonal;
            // A multiplier carries its error from a large row to a small one, and a pivot under 1 magnifies any.
            double gain = Math.max(1, sizes.greatest(member)) / sizes.least(member);
            gains[member] = gain;
            certified ^= gain * gain * plan.packing().smallest() < 1 ? 0 : 1L << member;
        }
        return certified;
    }

    private BlockDefiniteness definiteness() {
        if (definiteness == null) {
            definiteness = new BlockDefiniteness(plan);
        }
        return definiteness;
    }
}
