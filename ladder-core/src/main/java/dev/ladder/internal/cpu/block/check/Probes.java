package dev.ladder.internal.cpu.block.check;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.block.dense.BlockPlan;

/**
 * Random right-hand sides that show a matrix to be regular. Were it singular, with y A = 0, then y (p - A z) = y p for
 * every z, and no residual would be small unless the probe p happened to be orthogonal to y.
 */
public final class Probes {
    private Probes() {}

    /** Single precision leaves room only for a loose test, which a singular matrix must pass thrice. */
    public static int count(BlockPacking packing) {
        return count(packing.type());
    }

    public static int count(ElementType<?> type) {
        return type.isSinglePrecision() ? 3 : 1;
    }

    /**
     * Returns the limit on a probe's residual, which is about the chance that a singular matrix meets it. It falls with
     * the order n, as y p may be only |y|_1 / sqrt(n).
     */
    public static double limit(BlockPlan plan) {
        return limit(plan.packing().type(), plan.blocks() * plan.packing().size());
    }

    public static double limit(ElementType<?> type, int order) {
        return (type.isSinglePrecision() ? 0x1p-7 : 0x1p-22) / Math.max(1, Math.sqrt(order) / 16);
    }
}
