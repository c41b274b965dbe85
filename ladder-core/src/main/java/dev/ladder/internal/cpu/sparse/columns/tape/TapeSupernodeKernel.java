package dev.ladder.internal.cpu.sparse.columns.tape;

import static dev.ladder.internal.cpu.sparse.Packs.at;
import static dev.ladder.internal.cpu.sparse.Packs.eliminate;
import static dev.ladder.internal.cpu.sparse.Packs.put;

import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * Applies the supernodes of a {@link Tape}.
 *
 * <p>Two targets that take the same columns go together, and share each entry of L. In a group of one or two
 * columns, a target without a partner is paired with itself, so both halves of a pair read before either writes.
 */
@Template(widest = Template.Width.TWO_VECTORS)
final class TapeSupernodeKernel {
    static final Variants<TapeSupernodeKernel> VARIANTS = Variants.of(TapeSupernodeKernel.class);

    /** Applies the supernode at this index of the tape's. {@code gathered} is work space for wide ones. */
    void apply(Tape tape, int supernode, TapedFactors factors, Memory work, Memory gathered) {
        WideSupernodeKernel alongRows = factors.alongRows;
        char[] lists = tape.lists();
        int to = tape.supernodes()[supernode + 1];
        int column = tape.supernodes()[supernode + 2];
        int[] starts = factors.indices.lowerStarts;
        int length = starts[column + 1] - starts[column];
        boolean own = column >= tape.from();
        Memory lower = own ? work : factors.entries;
        int end = starts[column + 1] - (own ? starts[tape.from()] : 0);
        int next = tape.supernodes()[supernode];
        while (next < to) {
            int list = next;
            int left = lists[list];
            int q = end - left * length - ((left * (left - 1)) >> 1);
            int below = list + 2 + left - Tape.groupWidth(left);
            int u = lists[list + 1];
            next = below + length;
            if (Value.lanes() == 1 && alongRows != null && left >= Tape.WIDE && q >= factors.rowLanes) {
                alongRows.update(lists, below, length, left, lower, q, work, u, gathered);
                continue;
            }
            int gap = next < to && lists[next] == left ? next - list : 0;
            int v = lists[list + gap + 1];
            next += gap;
            // The columns left after a group are rows of it.
            while (left >= 4) {
                left -= 4;
                if (gap == 0) {
                    updateAloneByFour(lower, q, length + left, lists, below - left, work, u);
                } else {
                    updateByFour(lower, q, length + left, lists, below - left, gap, work, u, v);
                }
                q += 4 * (length + left) + 6;
                u += 4;
                v += 4;
            }
            if (left >= 2) {
                left -= 2;
                updateByTwo(lower, q, length + left, lists, below - left, gap, work, u, v);
                q += 2 * (length + left) + 1;
                u += 2;
                v += 2;
            }
            if (left == 1) {
                updateByOne(lower, q, length, lists, below, gap, work, u, v);
            }
        }
    }

    /**
     * L's entries start at q, and U's at the places u and v. The first target's rows are listed from {@code from} on,
     * and the second's {@code gap} later.
     */
    private void updateByOne(
            Memory lower, int q, int length, char[] lists, int from, int gap, Memory work, int u, int v) {
        Value u0 = at(work, u);
        Value v0 = at(work, v);
        for (int i = 0; i < length; i++) {
            int x = lists[from + i];
            int y = lists[from + gap + i];
            Value l0 = at(lower, q + i);
            Value second = eliminate(at(work, y), l0, v0);
            put(work, x, eliminate(at(work, x), l0, u0));
            put(work, y, second);
        }
    }

    private void updateByTwo(
            Memory lower, int q, int length, char[] lists, int from, int gap, Memory work, int u, int v) {
        int q0 = q + 1;
        int q1 = q0 + length;
        Value u0 = at(work, u);
        Value v0 = at(work, v);
        Value u1 = eliminate(at(work, u + 1), at(lower, q), u0);
        Value v1 = eliminate(at(work, v + 1), at(lower, q), v0);
        put(work, u + 1, u1);
        put(work, v + 1, v1);
        for (int i = 0; i < length; i++) {
            int x = lists[from + i];
            int y = lists[from + gap + i];
            Value l0 = at(lower, q0 + i);
            Value l1 = at(lower, q1 + i);
            Value second = lessTwo(at(work, y), l0, v0, l1, v1);
            put(work, x, lessTwo(at(work, x), l0, u0, l1, u1));
            put(work, y, second);
        }
    }

    private void updateByFour(
            Memory lower, int q, int length, char[] lists, int from, int gap, Memory work, int u, int v) {
        solveFour(lower, q, length, work, u);
        solveFour(lower, q, length, work, v);
        // Where each column's rows below the group start.
        int q0 = q + 3;
        int q1 = q0 + length + 2;
        int q2 = q1 + length + 1;
        int q3 = q2 + length;
        Value u0 = at(work, u);
        Value u1 = at(work, u + 1);
        Value u2 = at(work, u + 2);
        Value u3 = at(work, u + 3);
        Value v0 = at(work, v);
        Value v1 = at(work, v + 1);
        Value v2 = at(work, v + 2);
        Value v3 = at(work, v + 3);
        for (int i = 0; i < length; i++) {
            int x = lists[from + i];
            int y = lists[from + gap + i];
            Value l0 = at(lower, q0 + i);
            Value l1 = at(lower, q1 + i);
            Value first = lessTwo(at(work, x), l0, u0, l1, u1);
            Value second = lessTwo(at(work, y), l0, v0, l1, v1);
            Value l2 = at(lower, q2 + i);
            Value l3 = at(lower, q3 + i);
            put(work, x, lessTwo(first, l2, u2, l3, u3));
            put(work, y, lessTwo(second, l2, v2, l3, v3));
        }
    }

    private void updateAloneByFour(Memory lower, int q, int length, char[] lists, int from, Memory work, int u) {
        solveFour(lower, q, length, work, u);
        int q0 = q + 3;
        int q1 = q0 + length + 2;
        int q2 = q1 + length + 1;
        int q3 = q2 + length;
        Value u0 = at(work, u);
        Value u1 = at(work, u + 1);
        Value u2 = at(work, u + 2);
        Value u3 = at(work, u + 3);
        for (int i = 0; i < length; i++) {
            int x = lists[from + i];
            Value first = lessTwo(at(work, x), at(lower, q0 + i), u0, at(lower, q1 + i), u1);
            put(work, x, lessTwo(first, at(lower, q2 + i), u2, at(lower, q3 + i), u3));
        }
    }

    /** Solves with the triangle at the top of four columns. */
    private void solveFour(Memory lower, int q, int length, Memory work, int u) {
        int second = q + length + 3;
        int third = second + length + 2;
        Value u0 = at(work, u);
        Value u1 = eliminate(at(work, u + 1), at(lower, q), u0);
        Value u2 = lessTwo(at(work, u + 2), at(lower, q + 1), u0, at(lower, second), u1);
        Value u3 = lessTwo(at(work, u + 3), at(lower, q + 2), u0, at(lower, second + 1), u1);
        put(work, u + 1, u1);
        put(work, u + 2, u2);
        put(work, u + 3, eliminate(u3, at(lower, third), u2));
    }

    private static Value lessTwo(Value x, Value l0, Value u0, Value l1, Value u1) {
        return eliminate(eliminate(x, l0, u0), l1, u1);
    }
}
