package dev.ladder.internal.cpu.banded.step;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.banded.chains.Track;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.Sides;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * The forward sweep of {@link PackSweeps} for a wide group of lines that lie side by side, a row of all at a time. It
 * reads x where it lies, so that arithmetic overlaps with the streams from memory.
 */
@Template(
        anyMemory = true,
        parameters = {2, 3, 4})
final class RowSweep {
    static final Variants<RowSweep> VARIANTS = Variants.of(RowSweep.class);

    /** Finds a row of y for so many lines, after the rows above it. The plane of c is as for {@link PackSweeps#forward}. */
    void forward(Band a, Stencil b, int source, Track x, Sides y, int row, int count) {
        if (a.width == 1 && b.width() == 1) {
            forwardShared(a, b, source, x, y, row, count);
        } else {
            forwardOwn(a, b, source, x, y, row, count);
        }
    }

    private static void forwardShared(Band a, Stencil b, int source, Track x, Sides y, int row, int count) {
        sweep(a, 1, b, 1, source, x, y, row, count);
    }

    private static void forwardOwn(Band a, Stencil b, int source, Track x, Sides y, int row, int count) {
        sweep(a, a.width, b, b.width(), source, x, y, row, count);
    }

    @Inline
    private static void sweep(
            Band a, int aWidth, Stencil b, int bWidth, int source, Track x, Sides y, int row, int count) {
        Memory lines = x.memory;
        Memory planes = y.memory();
        Memory factors = a.memory;
        Memory entries = b.memory();
        long farBefore = x.at(0, b.neighbour(row, -2));
        long before = x.at(0, b.neighbour(row, -1));
        long here = x.at(0, row);
        long after = x.at(0, b.neighbour(row, 1));
        long farAfter = x.at(0, b.neighbour(row, 2));
        int main = b.diagonal(0) + row * bWidth;
        int plane = b.diagonal(1) - b.diagonal(0);
        int inverses = a.diagonal(0) + row * aWidth;
        int lowers = inverses - a.plane;
        int farLowers = lowers - a.plane;
        int width = y.width();
        int sources = source + row * width;
        int ys = y.start() + row * width;
        for (int k = 0; k < count; k += Value.lanes()) {
            Value sum = source < 0 ? Value.constant(0) : Value.loadPack(planes, sources + k);
            if (Variants.parameter() != 2) {
                sum = sum.plusProduct(load(entries, main - 2 * plane, k, bWidth), Value.load(lines, farBefore + k));
            }
            sum = sum.plusProduct(load(entries, main - plane, k, bWidth), Value.load(lines, before + k))
                    .plusProduct(load(entries, main, k, bWidth), Value.load(lines, here + k))
                    .plusProduct(load(entries, main + plane, k, bWidth), Value.load(lines, after + k));
            if (Variants.parameter() != 2) {
                sum = sum.plusProduct(load(entries, main + 2 * plane, k, bWidth), Value.load(lines, farAfter + k));
            }
            if (Variants.parameter() == 4) {
                sum = sum.minusProduct(load(factors, farLowers, k, aWidth), Value.loadPack(planes, ys - 2 * width + k));
            }
            sum.minusProduct(load(factors, lowers, k, aWidth), Value.loadPack(planes, ys - width + k))
                    .times(load(factors, inverses, k, aWidth))
                    .storePack(planes, ys + k);
        }
    }

    private static Value load(Memory memory, int row, int lane, int width) {
        return width == 1 ? Value.broadcast(memory, row) : Value.loadPack(memory, row + lane);
    }
}
