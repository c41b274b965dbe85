package dev.ladder.internal.cpu.banded.step;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.Border;
import dev.ladder.internal.cpu.banded.elimination.InOrder;
import dev.ladder.internal.cpu.banded.elimination.Sides;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * The sweeps of a step down and up a group of one pack, in place. They round as a product and {@link InOrder} do, but keep
 * what passes from row to row in registers. The parameter is the sum of the half-bandwidths, of which B's is no less
 * than A's. Each kind of sharing has a loop of its own, whose constant strides spare it its bounds checks.
 */
@Template(
        twoScalars = true,
        parameters = {2, 3, 4})
final class PackSweeps {
    static final Variants<PackSweeps> VARIANTS = Variants.of(PackSweeps.class);

    /** Turns x into the y of B x + c. The plane of c starts at {@code source} in the memory of x, unless that is negative. */
    void forward(Band a, Stencil b, int source, Sides x) {
        if (a.width == 1 && b.width() == 1) {
            forwardShared(a, b, source, x);
        } else if (a.width == b.width()) {
            forwardOwn(a, b, source, x);
        } else {
            forwardMixed(a, b, source, x);
        }
    }

    private static void forwardShared(Band a, Stencil b, int source, Sides x) {
        sweepDown(a, 1, b, 1, source, x);
    }

    private static void forwardOwn(Band a, Stencil b, int source, Sides x) {
        sweepDown(a, Value.lanes(), b, Value.lanes(), source, x);
    }

    private static void forwardMixed(Band a, Stencil b, int source, Sides x) {
        sweepDown(a, a.width, b, b.width(), source, x);
    }

    @Inline
    private static void sweepDown(Band a, int aWidth, Stencil b, int bWidth, int source, Sides x) {
        int width = Value.lanes();
        Memory lines = x.memory();
        Memory factors = a.memory;
        Memory entries = b.memory();
        int order = x.order();
        int start = x.start();
        int inverses = a.diagonal(0);
        int lowers = inverses - a.plane;
        int farLowers = lowers - a.plane;
        int main = b.diagonal(0);
        int plane = b.diagonal(1) - b.diagonal(0);
        int reach = Variants.parameter() == 2 ? 1 : 2;
        for (int row = order; row < order + reach; row++) {
            outside(b, x, row).storePack(lines, start + row * width);
        }
        Value farBefore = outside(b, x, -reach);
        Value before = outside(b, x, -1);
        Value here = Value.loadPack(lines, start);
        Value after = Value.loadPack(lines, start + width);
        Value y = Value.constant(0);
        Value older = y;
        for (int row = 0; row < order; row++) {
            int at = start + row * width;
            int entry = main + row * bWidth;
            Value ahead = Value.loadPack(lines, at + reach * width);
            Value sum = source < 0 ? Value.constant(0) : Value.loadPack(lines, source + row * width);
            if (Variants.parameter() == 2) {
                after = ahead;
            } else {
                sum = sum.plusProduct(load(entries, entry - 2 * plane, bWidth), farBefore);
            }
            sum = sum.plusProduct(load(entries, entry - plane, bWidth), before)
                    .plusProduct(load(entries, entry, bWidth), here)
                    .plusProduct(load(entries, entry + plane, bWidth), after);
            if (Variants.parameter() != 2) {
                sum = sum.plusProduct(load(entries, entry + 2 * plane, bWidth), ahead);
                farBefore = before;
            }
            if (Variants.parameter() == 4) {
                sum = sum.minusProduct(load(factors, farLowers + row * aWidth, aWidth), older);
                older = y;
            }
            y = sum.minusProduct(load(factors, lowers + row * aWidth, aWidth), y)
                    .times(load(factors, inverses + row * aWidth, aWidth));
            y.storePack(lines, at);
            before = here;
            here = after;
            after = ahead;
        }
    }

    /** Returns a row of x beyond its ends. */
    private static Value outside(Stencil b, Sides x, int row) {
        int at = x.start() + Math.floorMod(row, x.order()) * x.width();
        return b.periodic() ? Value.loadPack(x.memory(), at) : Value.constant(0);
    }

    /** Turns y into x, or into the w of a {@link Border}. */
    void backward(Band a, Sides x) {
        if (a.width == 1) {
            backwardShared(a, x);
        } else {
            backwardOwn(a, x);
        }
    }

    private static void backwardShared(Band a, Sides x) {
        sweepUp(a, 1, x);
    }

    private static void backwardOwn(Band a, Sides x) {
        sweepUp(a, Value.lanes(), x);
    }

    @Inline
    private static void sweepUp(Band a, int aWidth, Sides x) {
        int width = Value.lanes();
        Memory lines = x.memory();
        Memory factors = a.memory;
        int start = x.start();
        int uppers = a.diagonal(1);
        int farUppers = uppers + a.plane;
        Value zero = Value.constant(0);
        Value solved = zero;
        Value older = zero;
        for (int row = x.order() - 1; row > -1; row--) {
            Value y = Value.loadPack(lines, start + row * width);
            if (Variants.parameter() == 4) {
                y = y.minusProduct(load(factors, farUppers + row * aWidth, aWidth), older);
                older = solved;
            }
            solved = y.minusProduct(load(factors, uppers + row * aWidth, aWidth), solved);
            solved.plus(zero).storePack(lines, start + row * width);
        }
    }

    /** Loads a pack's entries from a plane of their own matrices, or of the one for all. */
    private static Value load(Memory memory, int at, int width) {
        return width == 1 ? Value.broadcast(memory, at) : Value.loadPack(memory, at);
    }
}
