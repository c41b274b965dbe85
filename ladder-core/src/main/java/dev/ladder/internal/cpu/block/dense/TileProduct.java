package dev.ladder.internal.cpu.block.dense;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/**
 * The product c = c - a b on a tile of c that stays in registers (Goto and van de Geijn, 2008). It is expanded with a
 * constant direction, shape and leading dimension, which the JIT compiler folds. The registers hold -c, because the JIT
 * compiler has no fused multiply-subtract.
 */
final class TileProduct {
    /** Directions: the terms are taken from first to last, or from last to first. */
    static final int FORWARD = 1;

    static final int BACKWARD = -1;

    static final int WIDTH = 4;

    private TileProduct() {}

    /** Takes terms {@code from} to {@code to - 1} into the whole tiles that start {@code top} down c and a. */
    @Inline
    static void strip(
            int direction, int packs, int ld, BlockCursor c, BlockCursor a, BlockCursor b, int top, int from, int to) {
        for (int j = 0; j < (c.columns & -WIDTH); j += WIDTH) {
            tile(direction, packs, WIDTH, ld, c, a, b, top, j, from, to);
        }
    }

    /** The same for the columns that are left over. */
    @Inline
    static void rest(
            int direction, int packs, int ld, BlockCursor c, BlockCursor a, BlockCursor b, int top, int from, int to) {
        for (int j = c.columns & -WIDTH; j < c.columns; j++) {
            tile(direction, packs, 1, ld, c, a, b, top, j, from, to);
        }
    }

    /** A tile is one or two packs high, and has one or four columns from j on. What lies beyond it is never used. */
    @Inline
    private static void tile(
            int direction,
            int packs,
            int columns,
            int ld,
            BlockCursor c,
            BlockCursor a,
            BlockCursor b,
            int top,
            int j,
            int from,
            int to) {
        int first = direction == FORWARD ? from : to - 1;
        Memory xs = c.memory;
        Memory as = a.memory;
        int next = Value.lanes();
        int across = columns == WIDTH ? ld : 0;
        int at = c.at + top + j * ld;
        int bAt = b.at + j * ld;
        int aAt = a.at + top + first * ld;
        Value c00 = Value.loadPack(xs, at).negate();
        Value c10 = packs == 2 ? Value.loadPack(xs, at + next).negate() : Value.constant(0);
        Value c01 = Value.loadPack(xs, at + across).negate();
        Value c11 = packs == 2 ? Value.loadPack(xs, at + across + next).negate() : Value.constant(0);
        Value c02 = Value.loadPack(xs, at + 2 * across).negate();
        Value c12 = packs == 2 ? Value.loadPack(xs, at + 2 * across + next).negate() : Value.constant(0);
        Value c03 = Value.loadPack(xs, at + 3 * across).negate();
        Value c13 = packs == 2 ? Value.loadPack(xs, at + 3 * across + next).negate() : Value.constant(0);
        for (int term = 0; term < to - from; term++) {
            int p = first + direction * term;
            int column = aAt + direction * ld * term;
            Value a0 = Value.loadPack(as, column);
            Value a1 = packs == 2 ? Value.loadPack(as, column + next) : a0;
            Value factor = EntrySteps.broadcast(xs, bAt, p);
            c00 = c00.plusProduct(a0, factor);
            c10 = packs == 2 ? c10.plusProduct(a1, factor) : c10;
            if (columns == WIDTH) {
                factor = EntrySteps.broadcast(xs, bAt + ld, p);
                c01 = c01.plusProduct(a0, factor);
                c11 = packs == 2 ? c11.plusProduct(a1, factor) : c11;
                factor = EntrySteps.broadcast(xs, bAt + 2 * ld, p);
                c02 = c02.plusProduct(a0, factor);
                c12 = packs == 2 ? c12.plusProduct(a1, factor) : c12;
                factor = EntrySteps.broadcast(xs, bAt + 3 * ld, p);
                c03 = c03.plusProduct(a0, factor);
                c13 = packs == 2 ? c13.plusProduct(a1, factor) : c13;
            }
        }
        store(packs, xs, at, c00, c10);
        if (columns == WIDTH) {
            store(packs, xs, at + ld, c01, c11);
            store(packs, xs, at + 2 * ld, c02, c12);
            store(packs, xs, at + 3 * ld, c03, c13);
        }
    }

    /** Stores c, given -c. Subtracting from zero leaves +0 where terms cancel, as negating would not. */
    private static void store(int packs, Memory memory, int at, Value upper, Value lower) {
        Value.constant(0).minus(upper).storePack(memory, at);
        if (packs == 2) {
            Value.constant(0).minus(lower).storePack(memory, at + Value.lanes());
        }
    }
}
