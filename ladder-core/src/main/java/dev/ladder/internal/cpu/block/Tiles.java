package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/**
 * The product c = c - a b on a tile of c that stays in registers (Goto and van de Geijn, 2008). It is expanded with a
 * constant {@code direction}, which the JIT compiler folds.
 */
final class Tiles {
    /** Directions: the terms are taken from first to last, or from last to first. */
    static final int FORWARD = 1;

    static final int BACKWARD = -1;

    private Tiles() {}

    /** Takes terms {@code from} to {@code to - 1} into the strip that starts {@code top} scalars down c and a. */
    @Inline
    static void twoPacks(int direction, Panel c, Panel a, Panel b, int top, int from, int to) {
        Memory cs = c.memory;
        Memory as = a.memory;
        Memory bs = b.memory;
        int next = Value.lanes();
        int lda = a.ld;
        int ldb = b.ld;
        int ldc = c.ld;
        int first = direction == FORWARD ? from : to - 1;
        int j = 0;
        for (; j + 4 <= c.columns; j += 4) {
            int at = c.at + top + j * ldc;
            int bAt = b.at + j * ldb;
            int aAt = a.at + top + first * lda;
            Value c00 = Value.loadPack(cs, at);
            Value c10 = Value.loadPack(cs, at + next);
            Value c01 = Value.loadPack(cs, at + ldc);
            Value c11 = Value.loadPack(cs, at + ldc + next);
            Value c02 = Value.loadPack(cs, at + 2 * ldc);
            Value c12 = Value.loadPack(cs, at + 2 * ldc + next);
            Value c03 = Value.loadPack(cs, at + 3 * ldc);
            Value c13 = Value.loadPack(cs, at + 3 * ldc + next);
            for (int p = first; direction == FORWARD ? p < to : p >= from; p += direction) {
                Value a0 = Value.loadPack(as, aAt);
                Value a1 = Value.loadPack(as, aAt + next);
                aAt += direction * lda;
                Value factor = Entries.broadcast(bs, bAt, p);
                c00 = c00.minusProduct(a0, factor);
                c10 = c10.minusProduct(a1, factor);
                factor = Entries.broadcast(bs, bAt + ldb, p);
                c01 = c01.minusProduct(a0, factor);
                c11 = c11.minusProduct(a1, factor);
                factor = Entries.broadcast(bs, bAt + 2 * ldb, p);
                c02 = c02.minusProduct(a0, factor);
                c12 = c12.minusProduct(a1, factor);
                factor = Entries.broadcast(bs, bAt + 3 * ldb, p);
                c03 = c03.minusProduct(a0, factor);
                c13 = c13.minusProduct(a1, factor);
            }
            c00.storePack(cs, at);
            c10.storePack(cs, at + next);
            c01.storePack(cs, at + ldc);
            c11.storePack(cs, at + ldc + next);
            c02.storePack(cs, at + 2 * ldc);
            c12.storePack(cs, at + 2 * ldc + next);
            c03.storePack(cs, at + 3 * ldc);
            c13.storePack(cs, at + 3 * ldc + next);
        }
        for (; j < c.columns; j++) {
            int at = c.at + top + j * ldc;
            Value c0 = Value.loadPack(cs, at);
            Value c1 = Value.loadPack(cs, at + next);
            for (int p = first; direction == FORWARD ? p < to : p >= from; p += direction) {
                Value factor = Entries.broadcast(bs, b.at + j * ldb, p);
                c0 = c0.minusProduct(Value.loadPack(as, a.at + top + p * lda), factor);
                c1 = c1.minusProduct(Value.loadPack(as, a.at + top + p * lda + next), factor);
            }
            c0.storePack(cs, at);
            c1.storePack(cs, at + next);
        }
    }

    /** The same for a strip one pack high. A complex strip of two would not fit 16 registers. */
    @Inline
    static void onePack(int direction, Panel c, Panel a, Panel b, int top, int from, int to) {
        Memory cs = c.memory;
        Memory as = a.memory;
        Memory bs = b.memory;
        int lda = a.ld;
        int ldb = b.ld;
        int ldc = c.ld;
        int first = direction == FORWARD ? from : to - 1;
        int j = 0;
        for (; j + 4 <= c.columns; j += 4) {
            int at = c.at + top + j * ldc;
            int bAt = b.at + j * ldb;
            int aAt = a.at + top + first * lda;
            Value c0 = Value.loadPack(cs, at);
            Value c1 = Value.loadPack(cs, at + ldc);
            Value c2 = Value.loadPack(cs, at + 2 * ldc);
            Value c3 = Value.loadPack(cs, at + 3 * ldc);
            for (int p = first; direction == FORWARD ? p < to : p >= from; p += direction) {
                Value a0 = Value.loadPack(as, aAt);
                aAt += direction * lda;
                c0 = c0.minusProduct(a0, Entries.broadcast(bs, bAt, p));
                c1 = c1.minusProduct(a0, Entries.broadcast(bs, bAt + ldb, p));
                c2 = c2.minusProduct(a0, Entries.broadcast(bs, bAt + 2 * ldb, p));
                c3 = c3.minusProduct(a0, Entries.broadcast(bs, bAt + 3 * ldb, p));
            }
            c0.storePack(cs, at);
            c1.storePack(cs, at + ldc);
            c2.storePack(cs, at + 2 * ldc);
            c3.storePack(cs, at + 3 * ldc);
        }
        for (; j < c.columns; j++) {
            int at = c.at + top + j * ldc;
            Value c0 = Value.loadPack(cs, at);
            for (int p = first; direction == FORWARD ? p < to : p >= from; p += direction) {
                c0 = c0.minusProduct(
                        Value.loadPack(as, a.at + top + p * lda), Entries.broadcast(bs, b.at + j * ldb, p));
            }
            c0.storePack(cs, at);
        }
    }
}
