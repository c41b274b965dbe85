package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/**
 * The product c = c - a b on a tile of c that stays in registers (Goto and van de Geijn, 2008). It is expanded with a
 * constant direction and shape, which the JIT compiler folds.
 */
final class Tiles {
    /** Directions: the terms are taken from first to last, or from last to first. */
    static final int FORWARD = 1;

    static final int BACKWARD = -1;

    static final int WIDTH = 4;

    private Tiles() {}

    /** Takes terms {@code from} to {@code to - 1} into the whole tiles that start {@code top} down c and a. */
    @Inline
    static void strip(int direction, int packs, Panel c, Panel a, Panel b, int top, int from, int to) {
        for (int j = 0; j < (c.columns & -WIDTH); j += WIDTH) {
            tile(direction, packs, WIDTH, c, a, b, top, j, from, to);
        }
    }

    /** The same for the columns that are left over. */
    @Inline
    static void rest(int direction, int packs, Panel c, Panel a, Panel b, int top, int from, int to) {
        for (int j = c.columns & -WIDTH; j < c.columns; j++) {
            tile(direction, packs, 1, c, a, b, top, j, from, to);
        }
    }

    /** A tile is one or two packs high, and has one or four columns from j on. What lies beyond it is never used. */
    @Inline
    private static void tile(
            int direction, int packs, int columns, Panel c, Panel a, Panel b, int top, int j, int from, int to) {
        int first = direction == FORWARD ? from : to - 1;
        Memory xs = c.memory;
        Memory as = a.memory;
        int next = Value.lanes();
        int lda = a.ld;
        int ld = columns == WIDTH ? c.ld : 0;
        int at = c.at + top + j * c.ld;
        int bAt = b.at + j * c.ld;
        int aAt = a.at + top + first * lda;
        Value c00 = Value.loadPack(xs, at);
        Value c10 = packs == 2 ? Value.loadPack(xs, at + next) : Value.constant(0);
        Value c01 = Value.loadPack(xs, at + ld);
        Value c11 = packs == 2 ? Value.loadPack(xs, at + ld + next) : Value.constant(0);
        Value c02 = Value.loadPack(xs, at + 2 * ld);
        Value c12 = packs == 2 ? Value.loadPack(xs, at + 2 * ld + next) : Value.constant(0);
        Value c03 = Value.loadPack(xs, at + 3 * ld);
        Value c13 = packs == 2 ? Value.loadPack(xs, at + 3 * ld + next) : Value.constant(0);
        for (int term = 0; term < to - from; term++) {
            int p = first + direction * term;
            Value a0 = Value.loadPack(as, aAt);
            Value a1 = packs == 2 ? Value.loadPack(as, aAt + next) : a0;
            aAt += direction * lda;
            Value factor = Entries.broadcast(xs, bAt, p);
            c00 = c00.minusProduct(a0, factor);
            c10 = packs == 2 ? c10.minusProduct(a1, factor) : c10;
            if (columns == WIDTH) {
                factor = Entries.broadcast(xs, bAt + ld, p);
                c01 = c01.minusProduct(a0, factor);
                c11 = packs == 2 ? c11.minusProduct(a1, factor) : c11;
                factor = Entries.broadcast(xs, bAt + 2 * ld, p);
                c02 = c02.minusProduct(a0, factor);
                c12 = packs == 2 ? c12.minusProduct(a1, factor) : c12;
                factor = Entries.broadcast(xs, bAt + 3 * ld, p);
                c03 = c03.minusProduct(a0, factor);
                c13 = packs == 2 ? c13.minusProduct(a1, factor) : c13;
            }
        }
        store(packs, xs, at, c00, c10);
        if (columns == WIDTH) {
            store(packs, xs, at + ld, c01, c11);
            store(packs, xs, at + 2 * ld, c02, c12);
            store(packs, xs, at + 3 * ld, c03, c13);
        }
    }

    private static void store(int packs, Memory memory, int at, Value upper, Value lower) {
        upper.storePack(memory, at);
        if (packs == 2) {
            lower.storePack(memory, at + Value.lanes());
        }
    }
}
