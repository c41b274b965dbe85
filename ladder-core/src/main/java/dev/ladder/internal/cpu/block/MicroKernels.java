package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** Applies a square of up to 4 x 4 packs to each column of a panel. A square ends where its block does. */
final class MicroKernels {
    static final int SIDE = 4;

    private MicroKernels() {}

    /** Returns the side of a square that has {@code room} to the block's edge, as a constant where that is possible. */
    @Inline
    private static int extent(int size, int room) {
        return size <= SIDE ? size : size % SIDE == 0 ? SIDE : room;
    }

    @Inline
    static int leadingDimension(int size) {
        return size * Value.lanes();
    }

    /** c = c - a b, for the square of a that runs on from entry (row, term) in a direction, which is 1 or -1. */
    @Inline
    static void subtractProduct(int size, int direction, Panel c, Panel a, Panel b, int row, int term) {
        int rows = extent(size, direction > 0 ? size - row : row + 1);
        int terms = extent(size, direction > 0 ? size - term : term + 1);
        int down = direction * Value.lanes();
        int across = direction * leadingDimension(size);
        int corner = a.at + row * Value.lanes() + term * leadingDimension(size);
        Memory as = a.memory;
        Memory bs = b.memory;
        Memory cs = c.memory;
        int ldb = b.ld;
        int ldc = c.ld;
        int bAt = b.at + term * Value.lanes();
        int first = c.at + row * Value.lanes();
        int end = first + c.columns * ldc;
        for (int at = first; at < end; at += ldc, bAt += ldb) {
            // Beyond the last term, that one is loaded again and not used.
            Value b0 = Value.loadPack(bs, bAt);
            Value b1 = Value.loadPack(bs, terms > 1 ? bAt + down : bAt);
            Value b2 = Value.loadPack(bs, terms > 2 ? bAt + 2 * down : bAt);
            Value b3 = Value.loadPack(bs, terms > 3 ? bAt + 3 * down : bAt);
            subtractTerms(cs, at, as, corner, across, terms, b0, b1, b2, b3);
            if (rows > 1) {
                subtractTerms(cs, at + down, as, corner + down, across, terms, b0, b1, b2, b3);
            }
            if (rows > 2) {
                subtractTerms(cs, at + 2 * down, as, corner + 2 * down, across, terms, b0, b1, b2, b3);
            }
            if (rows > 3) {
                subtractTerms(cs, at + 3 * down, as, corner + 3 * down, across, terms, b0, b1, b2, b3);
            }
        }
    }

    private static void subtractTerms(
            Memory cs, int at, Memory as, int row, int across, int terms, Value b0, Value b1, Value b2, Value b3) {
        Value c = minus(Value.loadPack(cs, at), as, row, b0);
        if (terms > 1) {
            c = minus(c, as, row + across, b1);
        }
        if (terms > 2) {
            c = minus(c, as, row + 2 * across, b2);
        }
        if (terms > 3) {
            c = minus(c, as, row + 3 * across, b3);
        }
        c.storePack(cs, at);
    }

    /** Returns c - a b. A real product is the same either way round, and b is negated once for several rows. */
    private static Value minus(Value c, Memory as, int at, Value b) {
        Value a = Value.loadPack(as, at);
        return Value.parts() == 1 ? c.minusProduct(b, a) : c.minusProduct(a, b);
    }

    /** Forward substitution with the triangle of L from entry (top, top) down. */
    @Inline
    static void solveLower(int size, Panel lu, Panel x, int top) {
        int rows = extent(size, size - top);
        int down = Value.lanes();
        int l0 = lu.at + top * down + top * leadingDimension(size);
        int l1 = l0 + leadingDimension(size);
        int l2 = l1 + leadingDimension(size);
        Memory ls = lu.memory;
        Memory xs = x.memory;
        int ld = x.ld;
        int first = x.at + top * down;
        int end = rows > 1 ? first + x.columns * ld : first;
        for (int at = first; at < end; at += ld) {
            Value x0 = Value.loadPack(xs, at);
            Value x1 = minus(Value.loadPack(xs, at + down), ls, l0 + down, x0);
            x1.storePack(xs, at + down);
            if (rows > 2) {
                Value x2 = minus(Value.loadPack(xs, at + 2 * down), ls, l0 + 2 * down, x0);
                x2 = minus(x2, ls, l1 + 2 * down, x1);
                x2.storePack(xs, at + 2 * down);
                if (rows > 3) {
                    Value x3 = minus(Value.loadPack(xs, at + 3 * down), ls, l0 + 3 * down, x0);
                    x3 = minus(x3, ls, l1 + 3 * down, x1);
                    minus(x3, ls, l2 + 3 * down, x2).storePack(xs, at + 3 * down);
                }
            }
        }
    }

    /** Back substitution with the triangle of U from entry (bottom, bottom) up. Unknowns count upwards too. */
    @Inline
    static void solveUpper(int size, Panel lu, Panel x, int bottom) {
        int rows = extent(size, bottom + 1);
        int up = -Value.lanes();
        int u0 = lu.at + bottom * Value.lanes() + bottom * leadingDimension(size);
        int u1 = u0 - leadingDimension(size);
        int u2 = u1 - leadingDimension(size);
        Memory us = lu.memory;
        Value d0 = Value.loadPack(us, u0);
        Value d1 = Value.loadPack(us, rows > 1 ? u1 + up : u0);
        Value d2 = Value.loadPack(us, rows > 2 ? u2 + 2 * up : u0);
        Value d3 = Value.loadPack(us, rows > 3 ? u2 - leadingDimension(size) + 3 * up : u0);
        Value r0 = d0.reciprocal();
        Value r1 = d1.reciprocal();
        Value r2 = d2.reciprocal();
        Value r3 = d3.reciprocal();
        Memory xs = x.memory;
        int ld = x.ld;
        int first = x.at + bottom * Value.lanes();
        int end = first + x.columns * ld;
        for (int at = first; at < end; at += ld) {
            Value x0 = Entries.quotient(Value.loadPack(xs, at), d0, r0);
            x0.storePack(xs, at);
            if (rows == 1) {
                continue;
            }
            Value x1 = Entries.quotient(minus(Value.loadPack(xs, at + up), us, u0 + up, x0), d1, r1);
            x1.storePack(xs, at + up);
            if (rows == 2) {
                continue;
            }
            Value x2 = minus(Value.loadPack(xs, at + 2 * up), us, u0 + 2 * up, x0);
            x2 = Entries.quotient(minus(x2, us, u1 + 2 * up, x1), d2, r2);
            x2.storePack(xs, at + 2 * up);
            if (rows == 3) {
                continue;
            }
            Value x3 = minus(Value.loadPack(xs, at + 3 * up), us, u0 + 3 * up, x0);
            x3 = minus(x3, us, u1 + 3 * up, x1);
            Entries.quotient(minus(x3, us, u2 + 3 * up, x2), d3, r3).storePack(xs, at + 3 * up);
        }
    }
}
