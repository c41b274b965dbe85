package dev.ladder.internal.cpu.sparse.columns.tape;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.cpu.sparse.Packs;
import dev.ladder.internal.memory.Memory;

/**
 * A wide supernode of a {@link Tape} for one matrix, with the lanes along the rows.
 *
 * <p>Gathers the rows that a supernode touches, updates them as one dense vector, and scatters them back.
 */
@Template
final class WideSupernodeKernel {
    static final Variants<WideSupernodeKernel> VARIANTS = Variants.of(WideSupernodeKernel.class);

    /**
     * Updates one target by {@code width} columns whose entries start at q, with U's from {@code place} on, and whose
     * {@code length} rows below are listed from {@code from} on. Vectors are aligned with the ends of the columns, so
     * they read up to a vector's length before the first; {@code dense} has that much room too.
     */
    void update(
            char[] places,
            int from,
            int length,
            int width,
            Memory entries,
            int q,
            Memory work,
            int place,
            Memory dense) {
        int top = Value.lanes();
        int below = top + width;
        int end = below + length;
        for (int i = 0; i < width; i++) {
            Value.copy(work, place + i, dense, top + i);
        }
        for (int i = 0; i < length; i++) {
            Value.copy(work, places[from + i], dense, below + i);
        }
        int row = top;
        for (; row + 4 <= below; row += 4) {
            applyFour(entries, q, dense, row, end, work, place + row - top);
            q += 4 * (end - row) - 10;
        }
        for (; row < below; row++) {
            applyOne(entries, q, dense, row, end, work, place + row - top);
            q += end - row - 1;
        }
        for (int i = 0; i < length; i++) {
            Value.copy(dense, below + i, work, places[from + i]);
        }
    }

    private void applyFour(Memory entries, int first, Memory dense, int row, int end, Memory work, int place) {
        // Column c has its entry for row i at i + shift c.
        int shift0 = first - row - 1;
        int shift1 = shift0 + end - row - 2;
        int shift2 = shift1 + end - row - 3;
        int shift3 = shift2 + end - row - 4;
        Value u0 = Value.broadcast(dense, row);
        Value u1 = less(Value.broadcast(dense, row + 1), entries, shift0 + row + 1, u0);
        Value u2 = less(Value.broadcast(dense, row + 2), entries, shift0 + row + 2, u0);
        Value u3 = less(Value.broadcast(dense, row + 3), entries, shift0 + row + 3, u0);
        u2 = less(u2, entries, shift1 + row + 2, u1);
        u3 = less(u3, entries, shift1 + row + 3, u1);
        u3 = less(u3, entries, shift2 + row + 3, u2);
        keep(u0, work, place);
        keep(u1, work, place + 1);
        keep(u2, work, place + 2);
        keep(u3, work, place + 3);
        for (int i = firstVector(row + 4, end); i < end; i += Value.lanes()) {
            Value x = Packs.eliminate(load(dense, i), load(entries, shift0 + i), u0);
            x = Packs.eliminate(x, load(entries, shift1 + i), u1);
            x = Packs.eliminate(x, load(entries, shift2 + i), u2);
            Packs.eliminate(x, load(entries, shift3 + i), u3).store(dense, i);
        }
    }

    private void applyOne(Memory entries, int first, Memory dense, int row, int end, Memory work, int place) {
        int shift = first - row - 1;
        Value u = Value.broadcast(dense, row);
        Value.copy(dense, row, work, place);
        for (int i = firstVector(row + 1, end); i < end; i += Value.lanes()) {
            Packs.eliminate(load(dense, i), load(entries, shift + i), u).store(dense, i);
        }
    }

    /** The first vector may start early, and spoil rows that are done with. */
    @Inline
    private static int firstVector(int from, int end) {
        return from - ((from - end) & (Value.lanes() - 1));
    }

    private static Value load(Memory memory, int index) {
        return Value.load(memory, index);
    }

    private static Value less(Value x, Memory entries, int q, Value u) {
        return Packs.eliminate(x, Value.broadcast(entries, q), u);
    }

    private static void keep(Value u, Memory work, int place) {
        int index = place * Value.parts();
        Real.write(work, index, u.re().lane(0));
        if (Value.parts() == 2) {
            Real.write(work, index + 1L, u.im().lane(0));
        }
    }
}
