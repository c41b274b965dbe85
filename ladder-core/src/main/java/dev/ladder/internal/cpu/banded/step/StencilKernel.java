package dev.ladder.internal.cpu.banded.step;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.banded.elimination.Sides;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;
import org.jspecify.annotations.Nullable;

/** Forms B x + c in planes of one memory. The parameter is the half-bandwidth of B. */
@Template(parameters = {1, 2})
final class StencilKernel {
    static final Variants<StencilKernel> VARIANTS = Variants.of(StencilKernel.class);

    /** Fills the rows just outside x: from its other end if B is periodic, and else with zeros. */
    void extend(Stencil b, Sides x) {
        for (int distance = 1; distance <= Variants.parameter(); distance++) {
            extendRow(b, x, -distance);
            extendRow(b, x, x.order() - 1 + distance);
        }
    }

    private static void extendRow(Stencil b, Sides x, int row) {
        int from = x.start() + Math.floorMod(row, x.order()) * x.width();
        int to = x.start() + row * x.width();
        for (int k = 0; k < x.width(); k += Value.lanes()) {
            Value entry = b.periodic() ? Value.loadPack(x.memory(), from + k) : Value.constant(0);
            entry.storePack(x.memory(), to + k);
        }
    }

    void multiply(Stencil b, Sides x, @Nullable Sides c, Sides y, int fromRow, int toRow) {
        int source = c == null ? -1 : c.start();
        if (b.width() == x.width()) {
            multiplyOwn(b, x, source, y, fromRow * x.width(), toRow * x.width());
        } else {
            multiplyShared(b, x, source, y, fromRow * x.width(), toRow * x.width());
        }
    }

    private static void multiplyOwn(Stencil b, Sides x, int source, Sides y, int from, int to) {
        multiplyLoop(false, b, x, source, y, from, to);
    }

    private static void multiplyShared(Stencil b, Sides x, int source, Sides y, int from, int to) {
        multiplyLoop(true, b, x, source, y, from, to);
    }

    @Inline
    private static void multiplyLoop(boolean shared, Stencil b, Sides x, int source, Sides y, int from, int to) {
        Memory entries = b.memory();
        Memory lines = x.memory();
        int width = x.width();
        int shift = Integer.numberOfTrailingZeros(width);
        int main = b.diagonal(0);
        int plane = b.diagonal(1) - main;
        int unknowns = x.start();
        int sums = y.start();
        for (int at = from; at < to; at += Value.lanes()) {
            int entry = main + (shared ? at >> shift : at);
            int middle = unknowns + at;
            Value sum = source < 0 ? Value.constant(0) : Value.loadPack(lines, source + at);
            if (Variants.parameter() == 2) {
                sum = add(sum, shared, entries, entry - 2 * plane, lines, middle - 2 * width);
            }
            sum = add(sum, shared, entries, entry - plane, lines, middle - width);
            sum = add(sum, shared, entries, entry, lines, middle);
            sum = add(sum, shared, entries, entry + plane, lines, middle + width);
            if (Variants.parameter() == 2) {
                sum = add(sum, shared, entries, entry + 2 * plane, lines, middle + 2 * width);
            }
            sum.storePack(lines, sums + at);
        }
    }

    private static Value add(Value sum, boolean shared, Memory entries, int entry, Memory lines, int unknown) {
        Value factor = shared ? Value.broadcast(entries, entry) : Value.loadPack(entries, entry);
        return sum.plusProduct(factor, Value.loadPack(lines, unknown));
    }
}
